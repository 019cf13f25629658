package dev.ashlar.engine.oracle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Fills two databases alike: three small tables, and a sorted one of several blocks. */
final class RandomTables {
  record Column(String name, String type, Family family) {}

  static final List<String> SMALL = List.of("p", "q", "r");
  static final String BIG = "big";

  /** The columns of every table. */
  static final List<Column> COLUMNS =
      List.of(
          new Column("k", "SMALLINT", Family.INTEGER),
          new Column("i", "INTEGER", Family.INTEGER),
          new Column("l", "BIGINT", Family.INTEGER),
          new Column("n", "DECIMAL(9,2)", Family.DECIMAL),
          new Column("w", "DECIMAL(19,4)", Family.DECIMAL),
          new Column("f", "DOUBLE", Family.DOUBLE),
          new Column("s", "VARCHAR", Family.TEXT),
          new Column("v", "VARCHAR(12)", Family.TEXT),
          new Column("d", "DATE", Family.DATE),
          new Column("ts", "TIMESTAMP", Family.TIMESTAMP),
          new Column("tm", "TIME", Family.TIME),
          new Column("b", "BOOLEAN", Family.BOOLEAN));

  private RandomTables() {}

  static void load(Dice dice, Connection ashlar, Connection duckdb, Path folder)
      throws SQLException, IOException {
    String columns =
        COLUMNS.stream()
            .map(c -> c.name() + " " + c.type())
            .collect(Collectors.joining(", ", " (", ")"));
    try (Statement ours = ashlar.createStatement();
        Statement theirs = duckdb.createStatement()) {
      for (String table : SMALL) {
        List<String> script = new ArrayList<>(List.of("CREATE TABLE " + table + columns));
        for (int loads = dice.oneIn(10) ? 0 : dice.between(1, 2); loads > 0; loads--) {
          script.add("INSERT INTO " + table + " VALUES " + values(dice));
        }
        for (String statement : script) {
          ours.execute(statement);
          theirs.execute(statement);
        }
      }
      int first = dice.below(COLUMNS.size());
      String order =
          COLUMNS.get(first).name()
              + dice.maybe(3, " DESC")
              + ", "
              + COLUMNS.get((first + dice.between(1, 11)) % COLUMNS.size()).name();
      ours.execute("CREATE TABLE " + BIG + columns + " ORDER BY (" + order + ")");
      theirs.execute("CREATE TABLE " + BIG + columns);
      for (int rows : List.of(dice.between(13_000, 18_000), dice.between(1, 5000))) {
        Path file = Files.writeString(folder.resolve("rows.csv"), csv(dice, rows));
        String copy =
            "COPY " + BIG + " FROM '" + file.toString().replace("'", "''") + "' (HEADER false";
        ours.execute(copy + ")");
        theirs.execute(copy + ", AUTO_DETECT false, ALLOW_QUOTED_NULLS false)");
      }
    }
  }

  private static String values(Dice dice) {
    StringJoiner rows = new StringJoiner(", ");
    for (int count = dice.between(1, 14); count > 0; count--) {
      StringJoiner row = new StringJoiner(", ", "(", ")");
      COLUMNS.forEach(column ->
          row.add(dice.oneIn(7) ? "NULL" : column.family().literal(value(dice, column, 3))));
      rows.add(row.toString());
    }
    return rows.toString();
  }

  private static String csv(Dice dice, int rows) {
    List<Integer> spreads = COLUMNS.stream().map(_ -> dice.pick(List.of(1, 4, 40, 900))).toList();
    List<Integer> nullOdds =
        COLUMNS.stream().map(_ -> dice.pick(List.of(3, 50, 1_000_000))).toList();
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < COLUMNS.size(); i++) {
        text.append(
            dice.oneIn(nullOdds.get(i))
                ? ""
                : '"' + value(dice, COLUMNS.get(i), spreads.get(i)) + '"');
        text.append(i + 1 < COLUMNS.size() ? ',' : '\n');
      }
    }
    return text.toString();
  }

  private static String value(Dice dice, Column column, int spread) {
    return column.family() == Family.DOUBLE && dice.oneIn(spread * 8) && spread < 5
        ? dice.pick("NaN", "Infinity", "-Infinity")
        : column.family().value(dice, spread);
  }
}
