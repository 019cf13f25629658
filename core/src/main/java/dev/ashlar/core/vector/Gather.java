package dev.ashlar.core.vector;

/** Picks values out of an array by row number. */
public final class Gather {
  private Gather() {}

  public static long[] longs(long[] values, int[] rows, int count) {
    long[] taken = new long[count];
    into(values, rows, count, taken);
    return taken;
  }

  /** {@code target} may be {@code values} itself if the rows ascend. */
  public static void into(long[] values, int[] rows, int count, long[] target) {
    for (int i = 0; i < count; i++) {
      target[i] = values[rows[i]];
    }
  }
}
