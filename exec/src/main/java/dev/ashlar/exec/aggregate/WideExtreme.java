package dev.ashlar.exec.aggregate;

import dev.ashlar.core.type.Int128;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.core.vector.WideVector;
import dev.ashlar.exec.group.Groups;
import java.util.Arrays;

/** MIN and MAX of wide decimals. */
final class WideExtreme implements Extreme {
  private final int direction;
  private long[] high = new long[0];
  private long[] low = new long[0];
  private boolean[] empty = new boolean[0];

  WideExtreme(boolean greatest) {
    direction = greatest ? 1 : -1;
  }

  @Override
  public void grow(int capacity) {
    empty = Arrays.copyOf(empty, capacity);
    Arrays.fill(empty, high.length, capacity, true);
    high = Arrays.copyOf(high, capacity);
    low = Arrays.copyOf(low, capacity);
  }

  @Override
  public void add(Groups groups, Vector values) {
    WideVector wide = (WideVector) values;
    int[] ids = groups.ids();
    for (int row = 0; row < groups.rows(); row++) {
      int group = ids[row];
      int order = Int128.compare(wide.high()[row], wide.low()[row], high[group], low[group]);
      if (!wide.isNull(row) && (empty[group] || order * direction > 0)) {
        high[group] = wide.high()[row];
        low[group] = wide.low()[row];
        empty[group] = false;
      }
    }
  }

  @Override
  public Vector result(int[] groups, int count) {
    return new WideVector(high, low, empty, high.length).take(groups, count);
  }

  @Override
  public long bytes() {
    return 17L * high.length;
  }
}
