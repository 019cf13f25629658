package dev.ashlar.formats.parquet;

import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Int128;
import dev.ashlar.core.type.Layout;
import dev.ashlar.core.vector.LongVector;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.core.vector.WideVector;
import dev.hardwood.reader.ColumnReader;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Decodes decimals that are held as big-endian two's complement of any length. */
final class DecimalDecoder implements Decoder {
  private final DataType type;
  private final long[] high;
  private final long[] low;
  private final long maxHigh;
  private final long maxLow;

  DecimalDecoder(DataType type, int capacity) {
    this.type = type;
    high = new long[capacity];
    low = new long[capacity];
    BigInteger max = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    maxHigh = Int128.high(max);
    maxLow = max.longValue();
  }

  @Override
  public Vector decode(ColumnReader source, int from, int count, boolean @Nullable [] nulls) {
    byte[] bytes = source.getBinaryValues();
    int[] starts = source.getBinaryStarts();
    int[] ends = source.getBinaryEnds();
    for (int i = 0; i < count; i++) {
      if (nulls == null || !nulls[i]) {
        decodeValue(bytes, starts[from + i], ends[from + i], i);
      }
    }
    return type.layout() == Layout.WIDE
        ? new WideVector(high, low, nulls, count)
        : new LongVector(low, nulls, count);
  }

  private void decodeValue(byte[] bytes, int start, int end, int row) {
    long sign = start < end && bytes[start] < 0 ? -1 : 0;
    long upper = sign;
    long lower = sign;
    for (int at = start; at < end; at++) {
      if (upper >> 55 != sign) {
        throw Decoder.outOfRange(type);
      }
      upper = upper << 8 | lower >>> 56;
      lower = lower << 8 | (bytes[at] & 0xFF);
    }
    // The low half of the maximum is odd, so negating it carries nothing into the high half.
    if (Int128.compare(upper, lower, maxHigh, maxLow) > 0
        || Int128.compare(upper, lower, ~maxHigh, -maxLow) < 0) {
      throw Decoder.outOfRange(type);
    }
    high[row] = upper;
    low[row] = lower;
  }
}
