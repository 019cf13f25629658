package dev.ashlar.core.vector;

import java.util.Arrays;

/** Builds a {@link LongVector}. */
public final class LongBuilder extends VectorBuilder {
  private long[] values = new long[0];

  public void appendLong(long value) {
    makeRoom(1);
    values[size++] = value;
  }

  @Override
  public LongVector build() {
    return new LongVector(values, nulls, size);
  }

  @Override
  void resize() {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void copyValues(Vector source, int from, int count) {
    System.arraycopy(((LongVector) source).values(), from, values, size, count);
  }
}
