package dev.ashlar.core.source;

/**
 * Rows cut into morsels that threads can read side by side. The rows' order is that of morsel 0,
 * then morsel 1, and so on. Each morsel is read at most once, and they are started in order.
 */
public interface BatchSource extends AutoCloseable {
  int morselCount();

  /** Opens a reader for one thread. */
  BatchReader openReader();

  /** Frees what the readers shared. Called once, after they are closed. */
  @Override
  default void close() {}
}
