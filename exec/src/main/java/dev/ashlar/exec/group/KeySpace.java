package dev.ashlar.exec.group;

import dev.ashlar.core.kernel.LongRange;
import dev.ashlar.core.vector.LongVector;
import dev.ashlar.core.vector.Nulls;
import java.util.Arrays;
import java.util.List;

/** A box around the keys seen so far, in which each combination of words has a numbered slot. */
final class KeySpace {
  private final LongRange[] ranges;
  private final boolean[] hasNulls;
  private boolean batchConstant;
  private long slots = 1;
  private long[] located = new long[0];

  KeySpace(int wordCount) {
    ranges = new LongRange[wordCount];
    Arrays.fill(ranges, LongRange.EMPTY);
    hasNulls = new boolean[wordCount];
  }

  /** Returns how many slots there are, or {@code Long.MAX_VALUE} if too many to number. */
  long slots() {
    return slots;
  }

  /** Tells whether all rows of the last batch observed have the same key. */
  boolean isBatchConstant() {
    return batchConstant;
  }

  /** Widens the box to hold a batch, and tells whether that renumbered the slots. */
  boolean observe(List<LongVector> words) {
    boolean widened = false;
    batchConstant = true;
    for (int i = 0; i < ranges.length; i++) {
      LongVector word = words.get(i);
      LongRange range = LongRange.of(word);
      boolean nulls = Nulls.count(word.nulls(), word.size()) > 0;
      batchConstant &= nulls ? range.isEmpty() : range.isPoint();
      if (!ranges[i].covers(range) || (nulls && !hasNulls[i])) {
        ranges[i] = ranges[i].widenedTo(range);
        hasNulls[i] |= nulls;
        widened = true;
      }
    }
    if (widened) {
      slots = 1;
      for (int i = 0; i < ranges.length; i++) {
        slots = extent(i) > Long.MAX_VALUE / slots ? Long.MAX_VALUE : slots * extent(i);
      }
    }
    return widened;
  }

  /** Returns the slot of each row, all of which must have been observed, until the next call. */
  long[] locate(List<LongVector> words, int rows) {
    if (located.length < rows) {
      located = new long[rows];
    }
    long[] target = located;
    Arrays.fill(target, 0, rows, 0);
    long stride = 1;
    for (int i = 0; i < ranges.length; i++) {
      if (extent(i) > 1) {
        addOffsets(words.get(i), rows, ranges[i], stride, target);
        stride *= extent(i);
      }
    }
    return target;
  }

  private static void addOffsets(
      LongVector word, int rows, LongRange range, long stride, long[] target) {
    long[] values = word.values();
    boolean[] nulls = word.nulls();
    long min = range.min();
    if (nulls == null) {
      for (int row = 0; row < rows; row++) {
        target[row] += (values[row] - min) * stride;
      }
    } else {
      long nullOffset = range.size();
      for (int row = 0; row < rows; row++) {
        target[row] += (nulls[row] ? nullOffset : values[row] - min) * stride;
      }
    }
  }

  private long extent(int word) {
    long size = ranges[word].size();
    return hasNulls[word] && size < Long.MAX_VALUE ? size + 1 : size;
  }
}
