package dev.ashlar.core.kernel;

import java.lang.foreign.MemorySegment;

/** Loops that SIMD speeds up. Both implementations give the same results, bit for bit. */
public interface Kernels {
  /** The Vector API kernels if the JVM has loaded that module, or else the scalar ones. */
  Kernels BEST =
      ClassLoader.getSystemResource("jdk/incubator/vector/Vector.class") != null
              && SimdKernels.isWorthwhile()
          ? SimdKernels.create()
          : new ScalarKernels();

  /**
   * Writes {@code base} plus each packed value to {@code target}, which must have room for {@code
   * count} rounded up to {@link BitPacking#LANES}.
   */
  void unpack(MemorySegment data, long offset, int bits, int count, long base, long[] target);

  /**
   * Clears the bit of each row whose packed value is outside {@code low} to {@code high}, unsigned
   * and inclusive. The bits from {@code count} on must be clear already.
   */
  void keepBetween(
      MemorySegment data, long offset, int bits, int count, long low, long high, long[] bitmap);

  /** Returns the wrapping sum of each value shifted right, with its sign, by {@code shift}. */
  long sum(long[] values, int count, int shift);

  /** Returns the least and greatest of the values. */
  LongRange range(long[] values, int count);
}
