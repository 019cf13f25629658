package dev.ashlar.jdbc;

import dev.ashlar.api.Column;
import dev.ashlar.api.Result;
import dev.ashlar.api.RowBatch;
import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.control.Cancellation;
import dev.ashlar.storage.catalog.QualifiedName;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks the rows of a streaming result, one batch after another. */
final class JdbcResultSet extends ConvertingResultSet {
  private final @Nullable JdbcStatement statement;
  private final Result result;
  private final long maxRows;
  private final Cancellation cancellation;
  private @Nullable RowBatch batch;
  private @Nullable SQLException failure;
  private @Nullable Map<String, Integer> positions;
  private int row = -1;
  private long rowNumber;
  private int fetchSize;
  private volatile boolean closed;

  /** Reads the first batch, so that most failures surface where the statement is executed. */
  JdbcResultSet(
      @Nullable JdbcStatement statement, Result result, long maxRows, Cancellation cancellation) {
    super(result.columns());
    this.statement = statement;
    this.result = result;
    this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    this.cancellation = cancellation;
    this.batch = result.next();
  }

  @Override
  public boolean next() throws SQLException {
    requireOpen();
    if (failure != null) {
      throw failure;
    }
    if (batch == null) {
      return false;
    }
    if (rowNumber == maxRows || ++row == batch.size()) {
      batch = null;
      row = 0;
      fetch();
    }
    if (batch == null) {
      return false;
    }
    rowNumber++;
    return true;
  }

  private void fetch() throws SQLException {
    try {
      if (rowNumber == maxRows) {
        result.close();
      } else {
        batch = result.next();
      }
    } catch (AshlarException e) {
      failure = SqlExceptions.from(e, cancellation);
      throw failure;
    }
  }

  @Override
  RowBatch batch() throws SQLException {
    if (batch == null || row < 0) {
      requireOpen();
      throw SqlExceptions.of(
          SqlState.INVALID_CURSOR_STATE,
          "the result set is not on a row: next() must return true first");
    }
    return batch;
  }

  @Override
  int rowInBatch() {
    return row;
  }

  private void requireOpen() throws SQLException {
    if (isClosed()) {
      throw SqlExceptions.of(SqlState.INVALID_CURSOR_STATE, "the result set is closed");
    }
  }

  @Override
  public int findColumn(String label) throws SQLException {
    if (positions == null) {
      positions = new HashMap<>();
      List<Column> columns = result.columns();
      for (int i = 0; i < columns.size(); i++) {
        positions.putIfAbsent(QualifiedName.fold(columns.get(i).name()), i + 1);
      }
    }
    Integer position = positions.get(QualifiedName.fold(label));
    if (position == null) {
      throw SqlExceptions.of(SqlState.UNDEFINED_COLUMN, "the result has no column " + label);
    }
    return position;
  }

  @Override
  public void close() throws SQLException {
    if (closed) {
      return;
    }
    closed = true;
    batch = null;
    SqlExceptions.run(result::close);
    if (statement != null) {
      statement.resultSetClosed(this);
    }
  }

  @Override
  public boolean isClosed() {
    return closed || (statement != null && statement.isClosed());
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return new JdbcResultSetMetaData(result.columns());
  }

  @Override
  public @Nullable Statement getStatement() {
    return statement;
  }

  @Override
  public int getRow() {
    return batch == null ? 0 : JdbcStatement.saturated(rowNumber);
  }

  @Override
  public boolean isBeforeFirst() {
    return batch != null && rowNumber == 0;
  }

  @Override
  public boolean isFirst() {
    return getRow() == 1;
  }

  @Override
  public boolean isAfterLast() {
    return batch == null && rowNumber > 0;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    SqlExceptions.requireNotNegative("a fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    if (direction != FETCH_FORWARD) {
      throw SqlExceptions.notSupported("fetching backwards");
    }
  }

  @Override
  public int getFetchDirection() {
    return FETCH_FORWARD;
  }

  @Override
  public int getType() {
    return TYPE_FORWARD_ONLY;
  }

  @Override
  public int getConcurrency() {
    return CONCUR_READ_ONLY;
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}
}
