package dev.ashlar.core.kernel;

import dev.ashlar.core.vector.LongVector;

/** The longs from {@code min} to {@code max}, both included. */
public record LongRange(long min, long max) {
  public static final LongRange ALL = new LongRange(Long.MIN_VALUE, Long.MAX_VALUE);
  public static final LongRange EMPTY = new LongRange(Long.MAX_VALUE, Long.MIN_VALUE);

  /** Returns the range of the values that are not NULL. */
  public static LongRange of(LongVector vector) {
    long[] values = vector.values();
    boolean[] nulls = vector.nulls();
    if (nulls == null) {
      return Kernels.BEST.range(values, vector.size());
    }
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < vector.size(); i++) {
      min = Math.min(min, nulls[i] ? min : values[i]);
      max = Math.max(max, nulls[i] ? max : values[i]);
    }
    return new LongRange(min, max);
  }

  public boolean isEmpty() {
    return min > max;
  }

  public boolean isPoint() {
    return min == max;
  }

  /** Returns how many longs are in the range, or {@code Long.MAX_VALUE} if there are more. */
  public long size() {
    if (isEmpty()) {
      return 0;
    }
    return max - min < 0 || max - min == Long.MAX_VALUE ? Long.MAX_VALUE : max - min + 1;
  }

  public boolean covers(LongRange other) {
    return min <= other.min && other.max <= max;
  }

  public LongRange span(LongRange other) {
    return new LongRange(Math.min(min, other.min), Math.max(max, other.max));
  }

  public LongRange intersect(LongRange other) {
    long from = Math.max(min, other.min);
    long to = Math.min(max, other.max);
    return new LongRange(from, to);
  }
}
