package dev.ashlar.exec.join;

import dev.ashlar.core.kernel.LongRange;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.LongVector;
import dev.ashlar.exec.driver.OperatorContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the first build row with a key. */
sealed interface KeyIndex permits ArrayKeyIndex, LongKeyIndex, HashKeyIndex {
  /** Looks keys up for one thread. */
  @FunctionalInterface
  interface Finder {
    /** Writes each row's first match, or {@link JoinTable#NO_ROW}. NULL keys match each other. */
    void find(Batch keys, int[] firstRows);
  }

  /**
   * Indexes all rows but the skipped, and links those with equal keys, ascending, in {@code next}.
   */
  static KeyIndex build(
      Batch keys, boolean @Nullable [] skipped, int[] next, OperatorContext context) {
    Arrays.fill(next, JoinTable.NO_ROW);
    if (keys.columns().size() == 1 && keys.column(0) instanceof LongVector longs) {
      LongRange range = LongRange.of(longs);
      if (ArrayKeyIndex.suits(range, keys.size())
          && context.memory().newReservation().tryResize(Integer.BYTES * range.size())) {
        return new ArrayKeyIndex(longs, range, skipped, next);
      }
      if (keys.size() <= LongKeyIndex.MAX_ROWS) {
        return new LongKeyIndex(longs, skipped, next, context);
      }
    }
    return new HashKeyIndex(keys, skipped, next, context);
  }

  Finder newFinder();

  String strategy();
}
