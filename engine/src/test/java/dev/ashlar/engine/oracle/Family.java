package dev.ashlar.engine.oracle;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/**
 * A family of types whose values meet in expressions. Values are few, so that keys match, and small
 * enough that arithmetic seldom overflows. Doubles are quarters, so that they add up in any order.
 */
enum Family {
  INTEGER,
  DECIMAL,
  DOUBLE,
  TEXT,
  DATE,
  TIMESTAMP,
  TIME,
  BOOLEAN;

  static final List<Family> ALL = List.of(values());

  /** Returns a value as it would stand in a file. A greater {@code spread} gives more values. */
  String value(Dice dice, int spread) {
    int n = dice.between(-spread, 2 * spread);
    return switch (this) {
      case INTEGER -> Integer.toString(n);
      case DECIMAL -> BigDecimal.valueOf(25L * n + (dice.oneIn(4) ? 1 : 0), 2).toPlainString();
      case DOUBLE -> Double.toString(n / 4.0);
      case TEXT ->
          dice.pick("a", "A", "ab", "b ", "é", "日本", "😀", "ｚ", "a_c", "") + (n > 8 ? n : "");
      case DATE -> LocalDate.of(2020, 1, 31).plusDays(29L * n).toString();
      case TIMESTAMP -> DATE.value(dice, spread) + " " + TIME.value(dice, spread);
      case TIME -> dice.pick("00:00:00", "00:00:00.000001", "09:30:00", "23:59:59.999999");
      case BOOLEAN -> dice.pick("true", "false");
    };
  }

  String literal(String value) {
    return switch (this) {
      case INTEGER, DECIMAL -> value.startsWith("-") ? "(" + value + ")" : value;
      case DOUBLE -> "'" + value + "'::DOUBLE";
      case TEXT -> "'" + value + "'";
      case DATE, TIMESTAMP, TIME -> this + " '" + value + "'";
      case BOOLEAN -> value;
    };
  }

  boolean isNumeric() {
    return this == INTEGER || this == DECIMAL || this == DOUBLE;
  }

  /** Returns a family that this one can be compared with, most often itself. */
  Family peer(Dice dice) {
    if (!dice.oneIn(4)) {
      return this;
    }
    return switch (this) {
      case INTEGER, DECIMAL, DOUBLE -> dice.pick(List.of(INTEGER, DECIMAL, DOUBLE));
      case DATE, TIMESTAMP -> dice.pick(List.of(DATE, TIMESTAMP));
      default -> this;
    };
  }
}
