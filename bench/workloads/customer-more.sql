-- Further query shapes over the customer table: bench/race customer --more FILE.

--@ query more-avg-by-job
SELECT job_id, avg(balance), min(balance), max(balance), count(*) FROM customer GROUP BY job_id

--@ query more-first-name
SELECT first_name, sum(balance) FROM customer GROUP BY first_name

--@ query more-flags
SELECT flag1, flag2, flag3, sum(balance), count(*) FROM customer GROUP BY flag1, flag2, flag3

--@ query more-one-flag-sum
SELECT sum(balance), count(*) FROM customer WHERE flag7 = '1'

--@ query more-count-flags
SELECT count(*) FROM customer WHERE flag7 = '1' AND flag3 = '0'

--@ query more-balance-range
SELECT department_id, count(*), sum(balance) FROM customer WHERE balance > 9000 GROUP BY department_id

--@ query more-year
SELECT extract(year FROM begin_date) y, sum(balance), count(*) FROM customer GROUP BY extract(year FROM begin_date)

--@ query more-month-flag
SELECT date_trunc('month', begin_date) m, flag4, sum(balance) FROM customer WHERE department_id <= 60 GROUP BY date_trunc('month', begin_date), flag4

--@ query more-like
SELECT job_title, count(*) FROM customer WHERE last_name LIKE 'Last1%' AND first_name <> 'First7' GROUP BY job_title

--@ query more-case
SELECT department_id, sum(CASE WHEN flag1 = '1' THEN balance ELSE 0 END), count(*) FILTER (WHERE flag2 = '0' AND balance > 100) FROM customer GROUP BY department_id

--@ query more-distinct-name
SELECT job_id, count(DISTINCT last_name) FROM customer GROUP BY job_id

--@ query more-distinct-global
SELECT count(DISTINCT phone_number) FROM customer WHERE flag1 = '1'

--@ query more-distinct-employee
SELECT flag3, count(DISTINCT employee_id) FROM customer GROUP BY flag3

--@ query more-distinct-id
SELECT count(DISTINCT customer_id) FROM customer WHERE flag1 = '1' AND flag2 = '1' AND flag3 = '1'

--@ query more-topn
SELECT customer_id, last_name, balance FROM customer WHERE flag5 = '1' ORDER BY balance DESC, customer_id LIMIT 20

--@ query more-point
SELECT * FROM customer WHERE customer_id = 54321987

--@ query more-phone
SELECT count(*), sum(balance) FROM customer WHERE phone_number = '515.150.2345'

--@ query more-two-names
SELECT first_name, last_name, sum(balance) s FROM customer WHERE flag1 = '1' GROUP BY first_name, last_name ORDER BY s DESC, first_name, last_name LIMIT 10

--@ query more-max-text
SELECT department_id, max(last_name), min(first_name) FROM customer GROUP BY department_id

--@ query more-or
SELECT job_id, sum(balance) FROM customer WHERE flag1 = '1' OR flag2 = '1' GROUP BY job_id

--@ query more-expr
SELECT flag6, sum(balance * 1.1), max(balance - 5) FROM customer WHERE begin_date >= DATE '2015-01-01' GROUP BY flag6

--@ query more-day
SELECT begin_date, count(*), max(balance) FROM customer WHERE flag8 = '0' GROUP BY begin_date

--@ query more-narrow
SELECT employee_id, sum(balance) FROM customer WHERE department_id = 30 AND begin_date BETWEEN DATE '2010-01-01' AND DATE '2010-12-31' GROUP BY employee_id

--@ query more-sum-flag-year
SELECT max(balance), avg(balance) FROM customer WHERE begin_date BETWEEN DATE '2005-01-01' AND DATE '2016-12-31' AND flag3 = '1'
