package dev.ashlar.formats.parquet;

import static dev.ashlar.core.type.Temporals.MAX_DAY;
import static dev.ashlar.core.type.Temporals.MICROS_PER_DAY;
import static dev.ashlar.core.type.Temporals.MIN_DAY;

import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Layout;
import dev.ashlar.core.type.Temporals;
import dev.ashlar.core.vector.LongVector;
import dev.ashlar.core.vector.Vector;
import dev.hardwood.reader.ColumnReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Decodes booleans, integers, short decimals, dates and times, and checks their range. */
final class LongDecoder implements Decoder {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final ParquetColumn column;
  private final long[] values;
  private final long min;
  private final long max;

  LongDecoder(ParquetColumn column, int capacity) {
    this.column = column;
    values = new long[capacity];
    DataType type = column.type();
    max =
        switch (type.kind()) {
          case TINYINT -> Byte.MAX_VALUE;
          case SMALLINT -> Short.MAX_VALUE;
          case INTEGER -> Integer.MAX_VALUE;
          case DECIMAL ->
              type.layout() == Layout.LONG
                  ? Math.powExact(10L, type.precision()) - 1
                  : Long.MAX_VALUE;
          case DATE -> MAX_DAY;
          case TIME -> MICROS_PER_DAY - 1;
          case TIMESTAMP -> (MAX_DAY + 1) * MICROS_PER_DAY - 1;
          default -> Long.MAX_VALUE;
        };
    min =
        switch (type.kind()) {
          case DECIMAL -> -max;
          case DATE -> MIN_DAY;
          case TIME -> 0;
          case TIMESTAMP -> MIN_DAY * MICROS_PER_DAY;
          default -> -max - 1;
        };
  }

  @Override
  public Vector decode(ColumnReader source, int from, int count, boolean @Nullable [] nulls) {
    switch (column.storage()) {
      case BOOLEAN -> copyBooleans(source.getBooleans(), from, count);
      case INT32, MILLIS32 -> widen(source.getInts(), from, count, -1L);
      case UINT32 -> widen(source.getInts(), from, count, 0xFFFF_FFFFL);
      case INT96 -> copyJulian(source, from, count, nulls);
      default -> System.arraycopy(source.getLongs(), from, values, 0, count);
    }
    switch (column.storage()) {
      case MILLIS32, MILLIS64 -> millisToMicros(count);
      case NANOS64 -> nanosToMicros(count);
      default -> {}
    }
    for (int i = 0; i < count; i++) {
      if ((values[i] < min || values[i] > max) && (nulls == null || !nulls[i])) {
        throw Decoder.outOfRange(column.type());
      }
    }
    return new LongVector(values, nulls, count);
  }

  private void copyBooleans(boolean[] booleans, int from, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = booleans[from + i] ? 1 : 0;
    }
  }

  private void widen(int[] ints, int from, int count, long mask) {
    for (int i = 0; i < count; i++) {
      values[i] = ints[from + i] & mask;
    }
  }

  /** An INT96 is the nanoseconds of the day and then the Julian day, both little-endian. */
  private void copyJulian(ColumnReader source, int from, int count, boolean @Nullable [] nulls) {
    ByteBuffer bytes = ByteBuffer.wrap(source.getBinaryValues()).order(ByteOrder.LITTLE_ENDIAN);
    int[] starts = source.getBinaryStarts();
    for (int i = 0; i < count; i++) {
      if (nulls == null || !nulls[i]) {
        long day = bytes.getInt(starts[from + i] + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
        long micros = Math.floorDiv(bytes.getLong(starts[from + i]), 1000);
        values[i] = Temporals.checkedDay(day) * MICROS_PER_DAY + micros;
      }
    }
  }

  /** Saturates, so that the range check sees an overflow. */
  private void millisToMicros(int count) {
    for (int i = 0; i < count; i++) {
      values[i] = Math.clamp(values[i], Long.MIN_VALUE / 1000, Long.MAX_VALUE / 1000) * 1000;
    }
  }

  private void nanosToMicros(int count) {
    for (int i = 0; i < count; i++) {
      values[i] = Math.floorDiv(values[i], 1000);
    }
  }
}
