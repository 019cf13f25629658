package dev.ashlar.engine.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every expression of {@code functions.txt}, over edge values, must give what DuckDB gives. */
class FunctionOracleTest {
  private static final String COLUMNS =
      "(id INTEGER, i INTEGER, j BIGINT, m DECIMAL(9,3), w DECIMAL(30,4), f DOUBLE, s VARCHAR,"
          + " p VARCHAR, d DATE, ts TIMESTAMP, t TIME, b BOOLEAN)";

  /** The values of each column after the id. */
  private static final List<List<String>> VALUES =
      Stream.of(
              "0|1|-1|2|3|7|-4|12|40",
              "0|1|-1|5|-9|1000|4000000000|-77777777777",
              "0|0.005|-0.005|1.5|-2.5|2.675|999999.999|-123.456",
              "0|0.0050|-1.5|12345678901234567890.1235|-99999999999999999999.9999",
              "0|0.25|-0.75|3|-8|1234.5678|1e10|0.001",
              "''|'a'|'abc'|'  two words '|'Ünï cödé'|'日本語😀x'|'a,b,,c'|'50%_off'|'aXbXa'",
              "'a'|','|'X'|'bc'|' '|'😀'|'öd'",
              "'2020-02-29'|'2021-01-03'|'1999-12-31'|'1969-07-20'|'2024-12-30'|'2000-01-31'|'1600-03-01'",
              "'2020-02-29 23:59:59.999999'|'1969-12-31 00:00:01'|'2021-01-01 12:30:00'|'2023-10-31 07:05:09.25'",
              "'00:00:00'|'23:59:59.5'|'12:05:07'",
              "true|false")
          .map(values -> List.of(values.split("\\|", -1)))
          .toList();

  private static Connection ashlar;
  private static Connection duckDb;

  @BeforeAll
  static void load() throws SQLException {
    SplittableRandom random = new SplittableRandom(1);
    StringJoiner insert = new StringJoiner(", ", "INSERT INTO edge VALUES ", "");
    for (int id = 0; id < 300; id++) {
      insert.add(
          VALUES.stream()
              .map(values ->
                  random.nextInt(8) == 0 ? "NULL" : values.get(random.nextInt(values.size())))
              .collect(Collectors.joining(", ", "(" + id + ", ", ")")));
    }
    ashlar = DriverManager.getConnection("jdbc:ashlar:");
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    for (Connection connection : List.of(ashlar, duckDb)) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("CREATE TABLE edge " + COLUMNS);
        statement.execute(insert.toString());
      }
    }
  }

  @AfterAll
  static void close() throws SQLException {
    ashlar.close();
    duckDb.close();
  }

  static List<String> lines() throws IOException {
    try (InputStream in = FunctionOracleTest.class.getResourceAsStream("/functions.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("lines")
  void agreesWithDuckDb(String line) throws SQLException {
    List<String> spellings = List.of(line.split(" => ", -1));
    List<Object> actual = evaluate(ashlar, spellings.getFirst());
    List<Object> expected = evaluate(duckDb, spellings.getLast());
    assertThat(actual).hasSameSizeAs(expected);
    for (int id = 0; id < expected.size(); id++) {
      if (actual.get(id) instanceof Number ours && expected.get(id) instanceof Number theirs) {
        BigDecimal wanted = new BigDecimal(theirs.toString());
        double slack = ours instanceof Double || theirs instanceof Double ? 1e-12 : 0;
        assertThat(new BigDecimal(ours.toString()).subtract(wanted).abs())
            .as("%s: %s for %s in row %d", line, ours, theirs, id)
            .isLessThanOrEqualTo(wanted.abs().multiply(BigDecimal.valueOf(slack)));
      } else {
        assertThat(actual.get(id)).as("%s in row %d", line, id).isEqualTo(expected.get(id));
      }
    }
  }

  private static List<Object> evaluate(Connection connection, String expression)
      throws SQLException {
    List<Object> values = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT " + expression + " FROM edge ORDER BY id")) {
      int type = rows.getMetaData().getColumnType(1);
      while (rows.next()) {
        values.add(
            switch (type) {
              case Types.DATE ->
                  Optional.ofNullable(rows.getObject(1, LocalDate.class))
                      .map(LocalDate::atStartOfDay)
                      .orElse(null);
              case Types.TIMESTAMP -> rows.getObject(1, LocalDateTime.class);
              case Types.TIME -> rows.getObject(1, LocalTime.class);
              default -> rows.getObject(1);
            });
      }
    }
    return values;
  }
}
