package dev.ashlar.exec.group;

import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.LongBuilder;
import dev.ashlar.core.vector.LongVector;
import java.util.ArrayList;
import java.util.List;

/** The words of each group, column by column. */
final class GroupKeys {
  private final List<LongBuilder> columns = new ArrayList<>();
  private int size;

  /** While an index is rebuilt, the next group to be handed out again; otherwise {@link #size}. */
  private int next;

  GroupKeys(int wordCount) {
    for (int i = 0; i < wordCount; i++) {
      columns.add(new LongBuilder());
    }
  }

  int size() {
    return size;
  }

  /** Returns the number for a row that an index has not met. */
  int add(List<LongVector> words, int row) {
    if (next == size) {
      for (int i = 0; i < columns.size(); i++) {
        LongVector word = words.get(i);
        if (word.isNull(row)) {
          columns.get(i).appendNull();
        } else {
          columns.get(i).appendLong(word.values()[row]);
        }
      }
      size++;
    }
    return next++;
  }

  /** Shows an empty index every group in order, so that it learns each under its old number. */
  void replay(GroupIndex index) {
    int[] scratch = new int[Math.min(size, Batch.MAX_ROWS)];
    List<LongVector> all = words();
    for (next = 0; next < size; ) {
      int from = next;
      int count = Math.min(Batch.MAX_ROWS, size - from);
      index.assign(all.stream().map(word -> word.slice(from, count)).toList(), count, scratch);
    }
  }

  List<LongVector> words() {
    List<LongVector> words = new ArrayList<>(columns.size());
    for (LongBuilder column : columns) {
      words.add(column.build());
    }
    return words;
  }

  long bytes() {
    return 12L * size * columns.size();
  }
}
