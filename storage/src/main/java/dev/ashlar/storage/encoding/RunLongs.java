package dev.ashlar.storage.encoding;

import dev.ashlar.core.kernel.Bitmaps;
import dev.ashlar.core.kernel.LongRange;
import java.util.Arrays;

/** Longs as runs of equal values: each run's value, and the row after its last. */
record RunLongs(PackedLongs values, PackedLongs ends) implements StoredLongs {
  static RunLongs read(ByteSource in) {
    int runs = in.getInt();
    return new RunLongs(PackedLongs.read(in, runs), PackedLongs.read(in, runs));
  }

  @Override
  public void decode(long[] target) {
    for (int run = 0, start = 0; run < values.size(); run++) {
      int end = (int) ends.get(run);
      Arrays.fill(target, start, end, values.get(run));
      start = end;
    }
  }

  @Override
  public void decode(int[] rows, int count, long[] target) {
    for (int run = 0, i = 0; i < count; run++) {
      long end = ends.get(run);
      long value = values.get(run);
      while (i < count && rows[i] < end) {
        target[i++] = value;
      }
    }
  }

  @Override
  public void keep(LongRange range, long[] bitmap) {
    for (int run = 0, start = 0; run < values.size(); run++) {
      int end = (int) ends.get(run);
      long value = values.get(run);
      if (value < range.min() || value > range.max()) {
        Bitmaps.clear(bitmap, start, end);
      }
      start = end;
    }
  }
}
