package dev.ashlar.jdbc;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.control.Cancellation;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.util.function.Supplier;

/** Gives a failure the {@link SQLException} subclass that its SQLSTATE calls for. */
final class SqlExceptions {
  private SqlExceptions() {}

  static SQLException of(SqlState state, String reason) {
    return from(new AshlarException(state, reason));
  }

  static SQLFeatureNotSupportedException notSupported(String feature) {
    return (SQLFeatureNotSupportedException) from(AshlarException.notSupported(feature));
  }

  static SQLException from(AshlarException failure, Cancellation cancellation) {
    return failure.state() == SqlState.CANCELLED && cancellation.hasTimedOut()
        ? new SQLTimeoutException(failure.getMessage(), failure.state().code(), failure)
        : from(failure);
  }

  static SQLException from(AshlarException failure) {
    String message = failure.getMessage();
    String code = failure.state().code();
    return switch (code.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, code, failure);
      case "0A" -> new SQLFeatureNotSupportedException(message, code, failure);
      case "22" -> new SQLDataException(message, code, failure);
      case "23" -> new SQLIntegrityConstraintViolationException(message, code, failure);
      case "42" -> new SQLSyntaxErrorException(message, code, failure);
      default -> new SQLException(message, code, failure);
    };
  }

  static <T> T translate(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (AshlarException e) {
      throw from(e);
    }
  }

  static void run(Runnable work) throws SQLException {
    try {
      work.run();
    } catch (AshlarException e) {
      throw from(e);
    }
  }

  static void requireNotNegative(String what, long value) throws SQLException {
    if (value < 0) {
      throw of(SqlState.INVALID_ARGUMENT, what + " cannot be negative, and is " + value);
    }
  }

  /** Turns a position that counts from 1 into an index. */
  static int index(String what, int position, int count) throws SQLException {
    if (position < 1 || position > count) {
      throw of(
          SqlState.INVALID_ARGUMENT,
          "there is no %s %d: they count from 1, and there are %d"
              .formatted(what, position, count));
    }
    return position - 1;
  }
}
