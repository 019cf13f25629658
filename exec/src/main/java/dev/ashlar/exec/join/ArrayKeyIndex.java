package dev.ashlar.exec.join;

import dev.ashlar.core.kernel.LongRange;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An index for one integer key whose range is narrow enough to be an array's. */
final class ArrayKeyIndex implements KeyIndex {
  private static final int MIN_SLOTS = 1 << 16;
  private static final int SLOTS_PER_ROW = 16;

  private final LongRange range;

  /** For each value, then for any value outside the range, then for NULL. */
  private final int[] firstRows;

  ArrayKeyIndex(LongVector keys, LongRange range, boolean @Nullable [] skipped, int[] next) {
    this.range = range;
    firstRows = new int[(int) range.size() + 2];
    Arrays.fill(firstRows, JoinTable.NO_ROW);
    for (int row = keys.size() - 1; row >= 0; row--) {
      if (skipped == null || !skipped[row]) {
        int slot =
            keys.isNull(row) ? firstRows.length - 1 : (int) (keys.values()[row] - range.min());
        next[row] = firstRows[slot];
        firstRows[slot] = row;
      }
    }
  }

  static boolean suits(LongRange range, int rows) {
    return range.size() <= Math.clamp((long) SLOTS_PER_ROW * rows, MIN_SLOTS, 1 << 30);
  }

  @Override
  public Finder newFinder() {
    return this::find;
  }

  @Override
  public String strategy() {
    return "an array";
  }

  private void find(Batch batch, int[] found) {
    LongVector keys = (LongVector) batch.column(0);
    long[] values = keys.values();
    long min = range.min();
    long size = range.size();
    for (int row = 0; row < keys.size(); row++) {
      long slot = values[row] - min;
      found[row] = firstRows[(int) (Long.compareUnsigned(slot, size) < 0 ? slot : size)];
    }
    for (int row = 0; keys.nulls() != null && row < keys.size(); row++) {
      found[row] = keys.isNull(row) ? firstRows[firstRows.length - 1] : found[row];
    }
  }
}
