package dev.ashlar.engine.oracle;

import dev.ashlar.engine.oracle.RandomExpressions.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes queries whose rows, and where asked for their order, are fully determined. */
final class RandomQueries {
  record Query(String sql, boolean ordered) {}

  private record Source(String sql, List<Term> columns) {}

  private final Dice dice;
  private int aliases;

  /** How many more subqueries and derived tables the current query may have. */
  private int nestings;

  private boolean mayReadBig;

  RandomQueries(Dice dice) {
    this.dice = dice;
  }

  Query next() {
    aliases = 0;
    mayReadBig = dice.oneIn(2);
    nestings = dice.below(mayReadBig ? 2 : 5);
    List<Family> families = families(dice.between(1, 4));
    String sql = query(families, List.of());
    boolean ordered = dice.oneIn(2);
    return new Query(ordered ? sql + orderBy(families.size()) : sql, ordered);
  }

  private List<Family> families(int count) {
    return Stream.generate(() -> dice.oneIn(3) ? Family.INTEGER : dice.pick(Family.ALL))
        .limit(count)
        .toList();
  }

  private String query(List<Family> families, List<Term> outer) {
    String select = select(families, outer);
    return dice.oneIn(8)
        ? select
            + dice.pick(" UNION ALL ", " UNION ", " INTERSECT ", " EXCEPT ")
            + select(families, outer)
        : select;
  }

  private String orderBy(int columns) {
    int first = dice.below(columns);
    StringJoiner keys = new StringJoiner(", ", " ORDER BY ", "");
    for (int i = 0; i < columns; i++) {
      int column = (first + i) % columns;
      keys.add(
          dice.pick("c" + column, "" + (column + 1))
              + dice.maybe(2, " DESC")
              + dice.pick("", "", " NULLS FIRST", " NULLS LAST"));
    }
    return keys
        + dice.maybe(2, " LIMIT " + dice.pick(List.of(0, 1, 5, 20, 5000)))
        + dice.maybe(4, " OFFSET " + dice.below(9));
  }

  private String select(List<Family> families, List<Term> outer) {
    Source from = from(dice.pick(List.of(1, 1, 1, 2, 2, 3, 4)) / (outer.isEmpty() ? 1 : 2), outer);
    String clauses = " FROM " + from.sql() + where(from.columns(), outer);
    List<Term> visible = from.columns();
    if (dice.oneIn(2)) {
      List<Term> keys = keys(from.columns());
      List<Term> aggregates =
          families.stream().map(family -> aggregate(family, from.columns())).toList();
      visible = concat(keys, aggregates);
      clauses +=
          keys.isEmpty()
              ? ""
              : keys.stream().map(Term::sql).collect(Collectors.joining(", ", " GROUP BY ", ""));
      clauses +=
          dice.maybe(
              4,
              " HAVING "
                  + aggregate(Family.INTEGER, from.columns()).sql()
                  + " >= "
                  + dice.below(3));
    } else if (!outer.isEmpty()) {
      visible = concat(visible, List.of(dice.pick(outer)));
    }
    RandomExpressions expressions = expressions(visible);
    StringJoiner items = new StringJoiner(", ");
    for (int i = 0; i < families.size(); i++) {
      items.add(expressions.of(families.get(i), dice.below(4)) + " AS c" + i);
    }
    return "SELECT " + dice.maybe(7, "DISTINCT ") + items + clauses;
  }

  private String where(List<Term> columns, List<Term> outer) {
    StringJoiner terms = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (int links = outer.isEmpty() ? 0 : dice.below(3); links > 0; links--) {
      terms.add(link(columns, outer, dice.oneIn(4)));
    }
    for (int count = dice.below(outer.isEmpty() ? 3 : 2); count > 0; count--) {
      terms.add(
          nestings > 0 && dice.oneIn(2)
              ? subquery(Family.BOOLEAN, concat(columns, outer))
              : expressions(columns).condition(dice.below(3)));
    }
    return terms.toString();
  }

  private String link(List<Term> these, List<Term> those, boolean anyComparison) {
    Term one = dice.pick(those);
    RandomExpressions other = new RandomExpressions(dice, these, null);
    return "(%s %s %s)"
        .formatted(
            one.sql(),
            anyComparison ? other.comparison() : "=",
            other.term(one.family().peer(dice)));
  }

  private List<Term> keys(List<Term> columns) {
    List<Term> keys = new ArrayList<>();
    for (int count = dice.below(4); count > 0; count--) {
      Term column = dice.pick(columns);
      String other = new RandomExpressions(dice, columns, null).of(column.family(), 1);
      keys.add(
          dice.oneIn(4)
              ? new Term("nullif(" + column.sql() + ", " + other + ")", column.family())
              : column);
    }
    return keys;
  }

  private Term aggregate(Family family, List<Term> columns) {
    RandomExpressions expressions = new RandomExpressions(dice, columns, null);
    String distinct = dice.maybe(5, "DISTINCT ");
    String call;
    if (family == Family.INTEGER && dice.oneIn(2)) {
      call =
          dice.oneIn(2)
              ? "count(*)"
              : "count("
                  + dice.maybe(2, "DISTINCT ")
                  + expressions.of(dice.pick(Family.ALL), 1)
                  + ")";
    } else if (family.isNumeric() && dice.oneIn(2)) {
      call = "sum(" + distinct + expressions.of(family, 1) + ")";
    } else {
      call = dice.pick("min(", "max(") + expressions.of(family, 1) + ")";
    }
    call += dice.maybe(5, " FILTER (WHERE " + expressions.condition(0) + ")");
    // DuckDB rounds a decimal away when it meets a sum of 38 digits with a smaller scale.
    return new Term(
        switch (family) {
          case INTEGER -> "CAST(" + call + " AS BIGINT)";
          case DECIMAL -> "CAST(" + call + " AS DECIMAL(19,6))";
          default -> call;
        },
        family);
  }

  private Source from(int tables, List<Term> outer) {
    boolean big = mayReadBig;
    mayReadBig = false;
    int bigAt = big ? dice.below(Math.clamp(tables, 1, 2)) : -1;
    Source joined = table(bigAt == 0, outer);
    for (int i = 1; i < (big ? Math.min(tables, 2) : tables); i++) {
      Source next = table(bigAt == i, outer);
      List<Term> columns = concat(joined.columns(), next.columns());
      String on = link(next.columns(), joined.columns(), !big && dice.oneIn(5));
      on += dice.maybe(3, " AND " + new RandomExpressions(dice, columns, null).condition(1));
      String kind = dice.pick(" JOIN ", " JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ");
      joined =
          new Source(
              joined.sql()
                  + (!big && dice.oneIn(8)
                      ? " CROSS JOIN " + next.sql()
                      : kind + next.sql() + " ON " + on),
              columns);
    }
    return joined;
  }

  private Source table(boolean big, List<Term> outer) {
    String alias = "t" + aliases++;
    if (big || nestings <= 0 || !dice.oneIn(3)) {
      return new Source(
          (big ? RandomTables.BIG : dice.pick(RandomTables.SMALL)) + " " + alias,
          RandomTables.COLUMNS.stream()
              .map(column -> new Term(alias + "." + column.name(), column.family()))
              .toList());
    }
    nestings--;
    List<Family> families = families(4);
    String query = query(families, outer) + (outer.isEmpty() ? dice.maybe(4, orderBy(4)) : "");
    return new Source(
        "(" + query + ") " + alias,
        IntStream.range(0, 4).mapToObj(i -> new Term(alias + ".c" + i, families.get(i))).toList());
  }

  private RandomExpressions expressions(List<Term> terms) {
    return new RandomExpressions(dice, terms, nestings > 0 ? this::subquery : null);
  }

  private String subquery(Family family, List<Term> visible) {
    nestings--;
    List<Term> columns = visible.stream().filter(term -> !term.sql().contains("(")).toList();
    List<Term> outer = dice.oneIn(3) ? List.of() : columns;
    if (family != Family.BOOLEAN) {
      Source from = from(1, outer);
      String own =
          from.columns().stream()
              .filter(term -> term.family() == family)
              .findFirst()
              .map(Term::sql)
              .orElse(null);
      String value =
          family == Family.INTEGER && dice.oneIn(2)
              ? "count(*)"
              : own == null ? aggregate(family, List.of()).sql() : "max(" + own + ")";
      return "(SELECT " + value + " FROM " + from.sql() + where(from.columns(), outer) + ")";
    }
    Family compared = dice.pick(Family.ALL);
    String query = "(" + query(List.of(compared), outer) + ")";
    String value = new RandomExpressions(dice, visible, null).term(compared.peer(dice));
    return switch (dice.below(5)) {
      case 0, 1 -> "(" + dice.maybe(2, "NOT ") + "EXISTS " + query + ")";
      case 2, 3 -> "(" + value + dice.maybe(2, " NOT") + " IN " + query + ")";
      default ->
          "("
              + value
              + dice.pick(" < ", " >= ", " <> ", " = ")
              + dice.pick("ANY ", "ALL ")
              + query
              + ")";
    };
  }

  private static List<Term> concat(List<Term> first, List<Term> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
