package dev.ashlar.core.kernel;

import dev.ashlar.core.type.Int128;
import java.lang.foreign.MemorySegment;

/** The kernels in plain Java. */
public final class ScalarKernels implements Kernels {
  @Override
  public void unpack(
      MemorySegment data, long offset, int bits, int count, long base, long[] target) {
    long mask = BitPacking.mask(bits);
    for (int first = 0, bit = 0; first < count; first += BitPacking.LANES, bit += bits) {
      long start = BitPacking.stripeOf(offset, bit);
      long end = BitPacking.stripeOf(offset, bit + bits - 1);
      for (int lane = 0; lane < BitPacking.LANES; lane++) {
        target[first + lane] = base + (load(data, start, end, lane, bit) & mask);
      }
    }
  }

  @Override
  public void keepBetween(
      MemorySegment data, long offset, int bits, int count, long low, long high, long[] bitmap) {
    long mask = BitPacking.mask(bits);
    for (int first = 0, bit = 0; first < count; first += BitPacking.LANES, bit += bits) {
      long start = BitPacking.stripeOf(offset, bit);
      long end = BitPacking.stripeOf(offset, bit + bits - 1);
      long outside = 0;
      for (int lane = 0; lane < BitPacking.LANES; lane++) {
        long above = (load(data, start, end, lane, bit) & mask) - low;
        outside |= Int128.carry(above, ~(high - low)) << lane;
      }
      bitmap[first >>> 6] &= ~(outside << first);
    }
  }

  @Override
  public long sum(long[] values, int count, int shift) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += values[i] >> shift;
    }
    return sum;
  }

  @Override
  public LongRange range(long[] values, int count) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    return new LongRange(min, max);
  }

  private static long load(MemorySegment data, long start, long end, int lane, int bit) {
    long first = data.get(BitPacking.WORD, start + (long) lane * Long.BYTES);
    long last = data.get(BitPacking.WORD, end + (long) lane * Long.BYTES);
    return (first >>> bit) | (last << 1 << ~bit);
  }
}
