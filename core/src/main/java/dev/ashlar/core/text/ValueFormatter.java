package dev.ashlar.core.text;

import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Int128;
import dev.ashlar.core.type.Temporals;
import dev.ashlar.core.vector.Boxed;
import dev.ashlar.core.vector.DoubleVector;
import dev.ashlar.core.vector.LongVector;
import dev.ashlar.core.vector.TextVector;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.core.vector.VectorBuilder;
import dev.ashlar.core.vector.WideVector;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Writes values as text that {@link ValueParser} reads back unchanged. */
public final class ValueFormatter {
  private ValueFormatter() {}

  /** Formats a row that is not NULL. */
  public static String format(Vector vector, DataType type, int row) {
    return switch (vector) {
      case LongVector longs -> formatLong(longs.values()[row], type);
      case DoubleVector doubles -> formatDouble(doubles.values()[row]);
      case WideVector wide ->
          Int128.toBigDecimal(wide.high()[row], wide.low()[row], type.scale()).toPlainString();
      case TextVector texts -> texts.string(row);
    };
  }

  /** Formats a value in its {@link Boxed} form. */
  public static String formatBoxed(Object value, DataType type) {
    VectorBuilder builder = VectorBuilder.of(type.layout());
    Boxed.append(builder, type, value);
    return format(builder.build(), type, 0);
  }

  /** Formats a value of a type with the LONG layout. */
  public static String formatLong(long value, DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> value != 0 ? "true" : "false";
      case DECIMAL -> BigDecimal.valueOf(value, type.scale()).toPlainString();
      case DATE -> LocalDate.ofEpochDay(value).toString();
      case TIME -> appendTime(new StringBuilder(15), value).toString();
      case TIMESTAMP -> timestamp(value);
      default -> Long.toString(value);
    };
  }

  /** Uses the fewest digits that tell the double apart, and an exponent outside 1e-4 to 1e16. */
  public static String formatDouble(double value) {
    String shortest = Double.toString(value);
    int mark = shortest.indexOf('E');
    if (mark < 0) {
      return shortest;
    }
    int exponent = Integer.parseInt(shortest, mark + 1, shortest.length(), 10);
    if (exponent >= -4 && exponent < 16) {
      BigDecimal plain = new BigDecimal(shortest).stripTrailingZeros();
      return plain.setScale(Math.max(1, plain.scale())).toPlainString();
    }
    return shortest.substring(0, shortest.startsWith(".0E", mark - 2) ? mark - 2 : mark)
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  private static String timestamp(long micros) {
    LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(micros, Temporals.MICROS_PER_DAY));
    StringBuilder text = new StringBuilder(26).append(day).append(' ');
    return appendTime(text, Math.floorMod(micros, Temporals.MICROS_PER_DAY)).toString();
  }

  private static StringBuilder appendTime(StringBuilder text, long micros) {
    long seconds = micros / Temporals.MICROS_PER_SECOND;
    appendTwoDigits(text, seconds / 3600).append(':');
    appendTwoDigits(text, seconds / 60 % 60).append(':');
    appendTwoDigits(text, seconds % 60);
    long fraction = micros % Temporals.MICROS_PER_SECOND;
    if (fraction != 0) {
      text.append('.');
      for (long unit = Temporals.MICROS_PER_SECOND / 10; fraction != 0; unit /= 10) {
        text.append(fraction / unit);
        fraction %= unit;
      }
    }
    return text;
  }

  private static StringBuilder appendTwoDigits(StringBuilder text, long number) {
    return text.append(number / 10).append(number % 10);
  }
}
