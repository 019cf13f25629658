package dev.ashlar.core.type;

/** Maps doubles to longs that compare and match as SQL says the doubles do. */
public final class DoubleOrder {
  private DoubleOrder() {}

  /** Returns one key for both zeros, and one key above infinity for every NaN. */
  public static long key(double value) {
    return flipNegative(Double.doubleToLongBits(value + 0.0));
  }

  public static double value(long key) {
    return Double.longBitsToDouble(flipNegative(key));
  }

  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }
}
