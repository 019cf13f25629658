package dev.ashlar.core.source;

import dev.ashlar.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Batches, one after another. */
public interface BatchCursor extends AutoCloseable {
  /**
   * Returns from 1 to {@link Batch#MAX_ROWS} rows, or null at the end. The batch holds until the
   * next call, so whoever keeps it takes a copy.
   */
  @Nullable Batch next();

  @Override
  default void close() {}
}
