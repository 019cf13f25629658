package dev.ashlar.core.vector;

import java.util.Arrays;

/** Builds a {@link DoubleVector}. */
public final class DoubleBuilder extends VectorBuilder {
  private double[] values = new double[0];

  public void appendDouble(double value) {
    makeRoom(1);
    values[size++] = value;
  }

  @Override
  public DoubleVector build() {
    return new DoubleVector(values, nulls, size);
  }

  @Override
  void resize() {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void copyValues(Vector source, int from, int count) {
    System.arraycopy(((DoubleVector) source).values(), from, values, size, count);
  }
}
