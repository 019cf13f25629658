package dev.ashlar.engine;

import static dev.ashlar.engine.Rows.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ashlar.api.Appender;
import dev.ashlar.api.Database;
import dev.ashlar.api.Session;
import dev.ashlar.api.error.SqlState;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AppenderTest {
  private final Database database = Database.temporary();
  private final Session session = database.connect();

  @BeforeEach
  void createTable() {
    session.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, price DECIMAL(6,2), f DOUBLE, name VARCHAR) ORDER BY (id)");
  }

  @AfterEach
  void close() {
    database.close();
  }

  private Appender appenderWith(int rows) {
    Appender appender = session.appender("main", "T");
    for (int i = rows - 1; i >= 0; i--) {
      appender.append(i).append(0.25).append(0.5).append(i % 2 == 0 ? "even" : null).endRow();
    }
    return appender;
  }

  private List<String> count() {
    return Rows.of(session, "SELECT count(*) FROM t");
  }

  @Test
  void rowsAppearSortedAtCommit() {
    try (Appender appender = appenderWith(50_000)) {
      assertThat(count()).containsExactly("0");
      assertThat(appender.commit()).isEqualTo(50_000);
    }
    assertThat(Rows.of(session, "SELECT sum(id), sum(price), sum(f), count(name) FROM t"))
        .containsExactly("1249975000 | 12500.00 | 25000.0 | 25000");
    assertThat(Rows.of(session, "SELECT id FROM t LIMIT 2")).containsExactly("0", "1");
  }

  @Test
  void closingDiscards() {
    appenderWith(10_000).close();
    session.execute("INSERT INTO t (id) VALUES (1)");
    assertThat(count()).containsExactly("1");
  }

  @Test
  void badValueIsPlacedAndEndsTheLoad() {
    Appender appender = appenderWith(5000);
    assertFails(
        () -> appender.append(-1).append(0.125),
        SqlState.NUMERIC_OUT_OF_RANGE,
        "row 5001, column price");
    assertFails(appender::commit, SqlState.INVALID_CURSOR_STATE, "closed");
    assertFails(() -> appenderWith(1).append(1L << 31), SqlState.NUMERIC_OUT_OF_RANGE, "column id");
    assertFails(() -> appenderWith(1).append(null), SqlState.NOT_NULL_VIOLATION, "column id");
    assertFails(
        () -> appenderWith(1).append(1).endRow(),
        SqlState.INVALID_ARGUMENT,
        "no value for column price");
    assertFails(() -> appenderWith(1).append(1).commit(), SqlState.INVALID_ARGUMENT, "endRow");
    assertThat(count()).containsExactly("0");
  }

  @Test
  void duplicateKeyIsFoundAcrossBatches() {
    Appender appender = appenderWith(5000);
    appender.append(4095).append(null).append(null).append(null).endRow();
    assertFails(appender::commit, SqlState.UNIQUE_VIOLATION, "(id) = (4095)");
    assertThat(count()).containsExactly("0");
  }

  @Test
  void joinsTheSessionsTransaction() {
    session.execute("BEGIN");
    Appender appender = appenderWith(3);
    assertFails(
        () -> session.execute("COMMIT"), SqlState.INVALID_TRANSACTION_STATE, "open appender");
    appender.commit();
    assertThat(count()).containsExactly("3");
    session.execute("ROLLBACK");
    assertThat(count()).containsExactly("0");
  }

  @Test
  void cancelAndSessionCloseEndTheLoad() {
    Appender cancelled = appenderWith(3);
    session.cancel();
    assertFails(cancelled::commit, SqlState.CANCELLED, "cancelled");
    appenderWith(3);
    session.close();
    assertThat(database.connect().execute("INSERT INTO t (id) VALUES (0)").rowsWritten())
        .isEqualTo(1);
  }
}
