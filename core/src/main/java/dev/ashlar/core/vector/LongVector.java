package dev.ashlar.core.vector;

import dev.ashlar.core.type.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Booleans, integers, short decimals, dates and times. */
public record LongVector(long[] values, boolean @Nullable [] nulls, int size) implements Vector {
  public static LongVector of(long... values) {
    return new LongVector(values, null, values.length);
  }

  @Override
  public Layout layout() {
    return Layout.LONG;
  }

  @Override
  public LongVector withNulls(boolean @Nullable [] nulls) {
    return new LongVector(values, nulls, size);
  }

  @Override
  public LongVector take(int[] rows, int count) {
    return new LongVector(Gather.longs(values, rows, count), Nulls.take(nulls, rows, count), count);
  }

  @Override
  public LongVector slice(int from, int count) {
    return new LongVector(
        Arrays.copyOfRange(values, from, from + count), Nulls.slice(nulls, from, count), count);
  }

  @Override
  public long bytes() {
    return 8L * size + Nulls.bytes(nulls, size);
  }
}
