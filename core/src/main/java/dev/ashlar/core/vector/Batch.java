package dev.ashlar.core.vector;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rows as one vector for each column. Every row counts: a filter drops rows by copying. */
public record Batch(List<Vector> columns, int size) {
  /** The most rows in a batch that passes between operators, and the rows in a stored block. */
  public static final int MAX_ROWS = 4096;

  public Vector column(int index) {
    return columns.get(index);
  }

  public Batch take(int[] rows, int count) {
    return map(column -> column.take(rows, count), count);
  }

  public Batch slice(int from, int count) {
    return map(column -> column.slice(from, count), count);
  }

  public Batch copy() {
    return slice(0, size);
  }

  public long bytes() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.bytes();
    }
    return bytes;
  }

  private Batch map(UnaryOperator<Vector> change, int count) {
    List<Vector> changed = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      changed.add(change.apply(column));
    }
    return new Batch(changed, count);
  }
}
