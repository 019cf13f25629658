package dev.ashlar.core.text;

import dev.ashlar.core.type.DataType;

/** The parts of a number written as {@code [sign] digits [. digits] [e [sign] digits]}. */
final class Numeral {
  /** Beyond this, an exponent means zero or overflow in every type. */
  private static final int MAX_EXPONENT = 100_000_000;

  boolean negative;

  /** The digits without the point. It means something only if {@link #isShort}. */
  long digits;

  /** The number of digits from the first that is not zero. */
  int significant;

  /** The number is its digits times ten to this power. */
  long power;

  boolean isShort() {
    return significant <= DataType.MAX_LONG_PRECISION;
  }

  /** Takes a text that is not empty apart, and tells whether it is a number. */
  boolean scan(byte[] utf8, int from, int to) {
    negative = utf8[from] == '-';
    int first = negative || utf8[from] == '+' ? from + 1 : from;
    int point = -1;
    long sum = 0;
    int count = 0;
    int at = first;
    for (; at < to; at++) {
      byte character = utf8[at];
      if (ValueParser.isDigit(character)) {
        sum = sum * 10 + (character - '0');
        count += count > 0 || character != '0' ? 1 : 0;
      } else if (character == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    digits = sum;
    significant = count;
    power = point < 0 ? 0 : point + 1 - at;
    boolean hasDigits = at - first > (point < 0 ? 0 : 1);
    return hasDigits && (at == to || scanExponent(utf8, at, to));
  }

  private boolean scanExponent(byte[] utf8, int at, int to) {
    if ((utf8[at] != 'e' && utf8[at] != 'E') || ++at == to) {
      return false;
    }
    boolean down = utf8[at] == '-';
    if ((down || utf8[at] == '+') && ++at == to) {
      return false;
    }
    int exponent = 0;
    for (; at < to; at++) {
      if (!ValueParser.isDigit(utf8[at])) {
        return false;
      }
      exponent = Math.min(MAX_EXPONENT, exponent * 10 + (utf8[at] - '0'));
    }
    power += down ? -exponent : exponent;
    return true;
  }
}
