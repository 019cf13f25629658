package dev.ashlar.core.vector;

import dev.ashlar.core.type.Int128;
import java.math.BigInteger;
import java.util.Arrays;

/** Builds a {@link WideVector}. */
public final class WideBuilder extends VectorBuilder {
  private long[] high = new long[0];
  private long[] low = new long[0];

  public void appendWide(long highHalf, long lowHalf) {
    makeRoom(1);
    high[size] = highHalf;
    low[size++] = lowHalf;
  }

  public void appendWide(BigInteger unscaled) {
    appendWide(Int128.high(unscaled), unscaled.longValue());
  }

  @Override
  public WideVector build() {
    return new WideVector(high, low, nulls, size);
  }

  @Override
  void resize() {
    high = Arrays.copyOf(high, capacity);
    low = Arrays.copyOf(low, capacity);
  }

  @Override
  void copyValues(Vector source, int from, int count) {
    WideVector wide = (WideVector) source;
    System.arraycopy(wide.high(), from, high, size, count);
    System.arraycopy(wide.low(), from, low, size, count);
  }
}
