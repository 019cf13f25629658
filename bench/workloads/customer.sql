-- Slice and dice over one wide table.
--@ rows 100000000

--@ generate customer
WITH employee AS (
  SELECT e AS n, 100 + e AS employee_id, 10 * (1 + pick(e, 1, 11)) AS department_id,
         ['AC_ACCOUNT','AC_MGR','AD_ASST','AD_PRES','AD_VP','FI_ACCOUNT','FI_MGR','HR_REP','IT_PROG','MK_MAN',
          'MK_REP','PR_REP','PU_CLERK','PU_MAN','SA_MAN','SA_REP','SH_CLERK','ST_CLERK','ST_MAN'][1 + pick(e, 2, 19)] AS job_id
  FROM range(107) t(e))
SELECT department_id::INT AS department_id, job_id, employee_id::INT AS employee_id,
       DATE '2000-01-01' + pick(i, 3, 7750)::INT AS begin_date, i::INT AS customer_id,
       'First' || pick(i, 4, 900) AS first_name, 'Last' || pick(i, 5, 3000) AS last_name,
       '515.' || (100 + n) || '.' || (1000 + pick(i, 6, 9000)) AS phone_number,
       'Title of ' || job_id AS job_title, (pick(i, 7, 1000000) * 0.01)::DECIMAL(12, 2) AS balance,
       'Department ' || department_id AS department_name,
       pick(i, 11, 2)::VARCHAR AS flag1, pick(i, 12, 2)::VARCHAR AS flag2, pick(i, 13, 2)::VARCHAR AS flag3,
       pick(i, 14, 2)::VARCHAR AS flag4, pick(i, 15, 2)::VARCHAR AS flag5, pick(i, 16, 2)::VARCHAR AS flag6,
       pick(i, 17, 2)::VARCHAR AS flag7, pick(i, 18, 2)::VARCHAR AS flag8
FROM range(${rows}) t(i) JOIN employee ON n = pick(i, 8, 107)

--@ load ashlar
CREATE TABLE customer ORDER BY (department_id, job_id, employee_id, begin_date, customer_id)
AS SELECT * FROM read_parquet('${data}/customer.parquet')

--@ load duckdb
CREATE TABLE customer AS SELECT * FROM read_parquet('${data}/customer.parquet')
ORDER BY department_id, job_id, employee_id, begin_date, customer_id

--@ query exact-cuboid
select department_id, job_id, to_char(begin_date,'yyyymm') begin_month, sum(balance) sum, count(customer_id) count
from customer
where department_id in (10,20,50,60,70,80) and job_id in ('AD_VP','FI_MGR','AC_MGR','SA_MAN','SA_REP')
and begin_date>=to_date('2002-01-01','yyyy-mm-dd') and begin_date<=to_date('2020-12-31','yyyy-mm-dd')
and flag1='1' and flag8='1'
group by department_id, job_id, to_char(begin_date,'yyyymm')
--@ plain
SELECT department_id, job_id, strftime(begin_date, '%Y%m'), sum(balance), count(customer_id) FROM customer
WHERE department_id IN (10,20,50,60,70,80) AND job_id IN ('AD_VP','FI_MGR','AC_MGR','SA_MAN','SA_REP')
AND begin_date BETWEEN DATE '2002-01-01' AND DATE '2020-12-31' AND flag1 = '1' AND flag8 = '1' GROUP BY ALL

--@ query rolled-up-cuboid
select department_id, job_id, sum(balance) sum, count(customer_id) count
from customer
where department_id in (10,20,50,60,70,80) and job_id in ('AD_VP','FI_MGR','AC_MGR','SA_MAN','SA_REP')
and begin_date>=to_date('2002-01-01','yyyy-mm-dd') and begin_date<=to_date('2020-12-31','yyyy-mm-dd')
and flag1='1' and flag8='1'
group by department_id, job_id
--@ plain
SELECT department_id, job_id, sum(balance), count(customer_id) FROM customer
WHERE department_id IN (10,20,50,60,70,80) AND job_id IN ('AD_VP','FI_MGR','AC_MGR','SA_MAN','SA_REP')
AND begin_date BETWEEN DATE '2002-01-01' AND DATE '2020-12-31' AND flag1 = '1' AND flag8 = '1' GROUP BY ALL

--@ query no-cuboid-fits
select department_id, job_id, to_char(begin_date,'yyyymm') begin_month, sum(balance) sum, count(customer_id) count
from customer
where department_id in (10,20,50,60,70,80) and job_id in ('AD_VP','FI_MGR','AC_MGR','SA_MAN','SA_REP')
and begin_date>=to_date('2002-01-01','yyyy-mm-dd') and begin_date<=to_date('2020-12-31','yyyy-mm-dd')
and flag1='1' and flag8='1' and flag3='1' and flag6='1'
group by department_id, job_id, to_char(begin_date,'yyyymm')
--@ plain
SELECT department_id, job_id, strftime(begin_date, '%Y%m'), sum(balance), count(customer_id) FROM customer
WHERE department_id IN (10,20,50,60,70,80) AND job_id IN ('AD_VP','FI_MGR','AC_MGR','SA_MAN','SA_REP')
AND begin_date BETWEEN DATE '2002-01-01' AND DATE '2020-12-31'
AND flag1 = '1' AND flag8 = '1' AND flag3 = '1' AND flag6 = '1' GROUP BY ALL

--@ query second-sort-order
select to_char(begin_date,'yyyymm') begin_month, department_id, job_id, sum(balance) sum, count(customer_id) count
from customer
where begin_date>=to_date('2006-01-01','yyyy-mm-dd') and begin_date<=to_date('2006-01-12','yyyy-mm-dd')
group by to_char(begin_date,'yyyymm'), department_id, job_id
--@ plain
SELECT strftime(begin_date, '%Y%m'), department_id, job_id, sum(balance), count(customer_id) FROM customer
WHERE begin_date BETWEEN DATE '2006-01-01' AND DATE '2006-01-12' GROUP BY ALL

--@ query only-the-projection-fits
SELECT flag2, max(balance), count(*) FROM customer
WHERE begin_date BETWEEN DATE '2011-03-05' AND DATE '2011-04-20' GROUP BY flag2

--@ query whole-years
select sum(balance) sum, count(customer_id) count from customer
where begin_date>=to_date('2002-01-01','yyyy-mm-dd') and begin_date<=to_date('2020-12-31','yyyy-mm-dd')
--@ plain
SELECT sum(balance), count(customer_id) FROM customer WHERE begin_date BETWEEN DATE '2002-01-01' AND DATE '2020-12-31'

--@ query ragged-period
SELECT sum(balance), count(customer_id) FROM customer WHERE begin_date BETWEEN DATE '2002-03-17' AND DATE '2019-10-09'

--@ query full-scan
SELECT last_name, flag5, sum(balance), count(*) FROM customer WHERE flag2 = '1' GROUP BY last_name, flag5

--@ query distinct-count
SELECT department_id, count(DISTINCT phone_number) FROM customer WHERE flag4 = '0' GROUP BY department_id
