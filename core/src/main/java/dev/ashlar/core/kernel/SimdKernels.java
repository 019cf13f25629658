package dev.ashlar.core.kernel;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The kernels on the Vector API. Loading this class needs the incubator module. */
final class SimdKernels implements Kernels {
  private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;
  private static final int WIDTH = SPECIES.length();

  private SimdKernels() {}

  static boolean isWorthwhile() {
    return WIDTH > 1 && WIDTH <= BitPacking.LANES;
  }

  /** Returns the interface, so that verifying the caller does not load this class. */
  static Kernels create() {
    return new SimdKernels();
  }

  @Override
  public void unpack(
      MemorySegment data, long offset, int bits, int count, long base, long[] target) {
    LongVector mask = LongVector.broadcast(SPECIES, BitPacking.mask(bits));
    LongVector bases = LongVector.broadcast(SPECIES, base);
    for (int first = 0, bit = 0; first < count; first += BitPacking.LANES, bit += bits) {
      long start = BitPacking.stripeOf(offset, bit);
      long end = BitPacking.stripeOf(offset, bit + bits - 1);
      for (int lane = 0; lane < BitPacking.LANES; lane += WIDTH) {
        LongVector low =
            LongVector.fromMemorySegment(SPECIES, data, start + 8L * lane, LITTLE_ENDIAN);
        LongVector high =
            LongVector.fromMemorySegment(SPECIES, data, end + 8L * lane, LITTLE_ENDIAN);
        // At a shift of 0 the two words are the same, so the left shift wrapping to 0 is harmless.
        low.lanewise(VectorOperators.LSHR, bit)
            .or(high.lanewise(VectorOperators.LSHL, -bit))
            .and(mask)
            .add(bases)
            .intoArray(target, first + lane);
      }
    }
  }

  @Override
  public void keepBetween(
      MemorySegment data, long offset, int bits, int count, long low, long high, long[] bitmap) {
    LongVector mask = LongVector.broadcast(SPECIES, BitPacking.mask(bits));
    // Moving the range to the bottom of the signed longs leaves one signed comparison.
    LongVector bias = LongVector.broadcast(SPECIES, Long.MIN_VALUE - low);
    LongVector limit = LongVector.broadcast(SPECIES, Long.MIN_VALUE + (high - low));
    for (int first = 0, bit = 0; first < count; first += BitPacking.LANES, bit += bits) {
      long start = BitPacking.stripeOf(offset, bit);
      long end = BitPacking.stripeOf(offset, bit + bits - 1);
      long outside = 0;
      for (int lane = 0; lane < BitPacking.LANES; lane += WIDTH) {
        LongVector lower =
            LongVector.fromMemorySegment(SPECIES, data, start + 8L * lane, LITTLE_ENDIAN);
        LongVector upper =
            LongVector.fromMemorySegment(SPECIES, data, end + 8L * lane, LITTLE_ENDIAN);
        long lanes =
            lower
                .lanewise(VectorOperators.LSHR, bit)
                .or(upper.lanewise(VectorOperators.LSHL, -bit))
                .and(mask)
                .add(bias)
                .compare(VectorOperators.GT, limit)
                .toLong();
        outside |= lanes << lane;
      }
      bitmap[first >>> 6] &= ~(outside << first);
    }
  }

  @Override
  public long sum(long[] values, int count, int shift) {
    LongVector sums = LongVector.zero(SPECIES);
    int i = 0;
    for (int bound = SPECIES.loopBound(count); i < bound; i += WIDTH) {
      sums =
          sums.add(LongVector.fromArray(SPECIES, values, i).lanewise(VectorOperators.ASHR, shift));
    }
    long sum = sums.reduceLanes(VectorOperators.ADD);
    for (; i < count; i++) {
      sum += values[i] >> shift;
    }
    return sum;
  }

  @Override
  public LongRange range(long[] values, int count) {
    LongVector mins = LongVector.broadcast(SPECIES, Long.MAX_VALUE);
    LongVector maxes = LongVector.broadcast(SPECIES, Long.MIN_VALUE);
    int i = 0;
    // Two registers a turn halve the chain of comparisons that each waits for the last.
    for (; i <= count - 2 * WIDTH; i += 2 * WIDTH) {
      LongVector even = LongVector.fromArray(SPECIES, values, i);
      LongVector odd = LongVector.fromArray(SPECIES, values, i + WIDTH);
      mins = mins.min(even.min(odd));
      maxes = maxes.max(even.max(odd));
    }
    long[] lanes = new long[2 * WIDTH];
    mins.intoArray(lanes, 0);
    maxes.intoArray(lanes, WIDTH);
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int lane = 0; lane < WIDTH; lane++) {
      min = Math.min(min, lanes[lane]);
      max = Math.max(max, lanes[WIDTH + lane]);
    }
    for (; i < count; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    return new LongRange(min, max);
  }
}
