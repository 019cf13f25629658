package dev.ashlar.exec.group;

import dev.ashlar.core.vector.Batch;
import java.util.Arrays;

/** The group of each row of a batch. Reused from batch to batch. */
public final class Groups {
  /** What {@link #only} returns where the rows are in several groups. */
  public static final int SEVERAL = -1;

  private final int[] ids = new int[Batch.MAX_ROWS];
  private int rows;
  private int only;
  private boolean listed;

  public int rows() {
    return rows;
  }

  /** Returns the group that every row is known to be in, as sorted data makes common. */
  public int only() {
    return only;
  }

  public int[] ids() {
    if (!listed) {
      Arrays.fill(ids, 0, rows, only);
      listed = true;
    }
    return ids;
  }

  public void setAll(int group, int rowCount) {
    rows = rowCount;
    only = group;
    listed = false;
  }

  /** Returns the array in which the caller is to put each row's group. */
  public int[] setEach(int rowCount) {
    rows = rowCount;
    only = SEVERAL;
    listed = true;
    return ids;
  }
}
