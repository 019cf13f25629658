package dev.ashlar.jdbc;

import dev.ashlar.api.error.SqlState;
import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing but itself. */
abstract class SelfWrapper implements Wrapper {
  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlExceptions.of(SqlState.INVALID_ARGUMENT, "this is not a " + type.getName());
    }
    return type.cast(this);
  }

  @Override
  public final boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }
}
