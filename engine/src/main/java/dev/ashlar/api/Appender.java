package dev.ashlar.api;

import org.jspecify.annotations.Nullable;

/**
 * Streams rows into a table: all of them at {@link #commit}, or none. Give each row's values in the
 * order of the columns, then call {@link #endRow}. A value that its column cannot hold exactly is
 * an error, and after any error no row is added. Other writers wait until the appender is done.
 */
public interface Appender extends AutoCloseable {
  Appender append(boolean value);

  Appender append(long value);

  Appender append(double value);

  /** Appends null, or a value of any class that {@link Session#execute} takes as a parameter. */
  Appender append(@Nullable Object value);

  void endRow();

  /**
   * Adds the rows to the table, and returns how many. Inside a transaction, they become part of it.
   */
  long commit();

  /** Discards the rows, unless they were committed. */
  @Override
  void close();
}
