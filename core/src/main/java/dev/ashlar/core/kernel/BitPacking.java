package dev.ashlar.core.kernel;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The layout of packed integers.
 *
 * <p>Values are dealt out in turn to 16 lanes, and each lane packs its share, lowest bit first,
 * into 64-bit words. A <em>stripe</em> is one word of every lane. Sixteen neighbouring values thus
 * start at the same bit of neighbouring words, and one shift unpacks a whole SIMD register of any
 * width.
 */
public final class BitPacking {
  public static final int LANES = 16;
  public static final ValueLayout.OfLong WORD =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  static final int STRIPE_BYTES = LANES * Long.BYTES;

  private BitPacking() {}

  /** Returns the bits that an unsigned value needs. */
  public static int bitsFor(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }

  public static int words(int bits, int count) {
    return Math.ceilDiv(Math.ceilDiv(count, LANES) * bits, Long.SIZE) * LANES;
  }

  /** Packs each value less {@code base} into {@code bits}, from 1 to 64. */
  public static void pack(long[] values, int count, long base, int bits, long[] words) {
    Arrays.fill(words, 0, words(bits, count), 0);
    for (int first = 0, bit = 0; first < count; first += LANES, bit += bits) {
      int stripe = bit / Long.SIZE * LANES;
      int shift = bit % Long.SIZE;
      int lanes = Math.min(LANES, count - first);
      for (int lane = 0; lane < lanes; lane++) {
        words[stripe + lane] |= (values[first + lane] - base) << shift;
      }
      if (shift + bits > Long.SIZE) {
        for (int lane = 0; lane < lanes; lane++) {
          words[stripe + LANES + lane] = (values[first + lane] - base) >>> -shift;
        }
      }
    }
  }

  /** Returns one value. Reading a second word even where it is the same one avoids a branch. */
  public static long get(MemorySegment data, long offset, int bits, int row) {
    int bit = (row >>> 4) * bits;
    long lane = offset + (long) (row & (LANES - 1)) * Long.BYTES;
    long first = data.get(WORD, stripeOf(lane, bit));
    long last = data.get(WORD, stripeOf(lane, bit + bits - 1));
    return ((first >>> bit) | (last << 1 << ~bit)) & mask(bits);
  }

  static long stripeOf(long offset, int bit) {
    return offset + (long) (bit >>> 6) * STRIPE_BYTES;
  }

  static long mask(int bits) {
    return -1L >>> -bits;
  }
}
