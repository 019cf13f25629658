package dev.ashlar.core.vector;

import dev.ashlar.core.type.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Floating-point numbers. */
public record DoubleVector(double[] values, boolean @Nullable [] nulls, int size)
    implements Vector {
  @Override
  public Layout layout() {
    return Layout.DOUBLE;
  }

  @Override
  public DoubleVector withNulls(boolean @Nullable [] nulls) {
    return new DoubleVector(values, nulls, size);
  }

  @Override
  public DoubleVector take(int[] rows, int count) {
    double[] taken = new double[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new DoubleVector(taken, Nulls.take(nulls, rows, count), count);
  }

  @Override
  public DoubleVector slice(int from, int count) {
    return new DoubleVector(
        Arrays.copyOfRange(values, from, from + count), Nulls.slice(nulls, from, count), count);
  }

  @Override
  public long bytes() {
    return 8L * size + Nulls.bytes(nulls, size);
  }
}
