package dev.ashlar.exec.group;

import dev.ashlar.core.vector.Hashing;
import dev.ashlar.core.vector.LongVector;
import java.util.List;

/** A hash table from the slots of a {@link KeySpace} that occur to their groups. */
final class PackedIndex implements GroupIndex {
  private final KeySpace space;
  private final GroupKeys keys;

  /** Open addressing, in pairs: the key plus one, or 0, and its group. */
  private long[] table = new long[0];

  private int shift;

  PackedIndex(KeySpace space, GroupKeys keys) {
    this.space = space;
    this.keys = keys;
  }

  @Override
  public boolean assign(List<LongVector> words, int rows, int[] groups) {
    makeRoom(keys.size() + rows);
    long[] slots = space.locate(words, rows);
    if (slots == null) {
      return false;
    }
    // A first probe without branches lets cache misses overlap, and settles most rows.
    for (int row = 0; row < rows; row++) {
      long key = slots[row] + 1;
      int at = home(key);
      long difference = table[at] ^ key;
      groups[row] = (int) (table[at + 1] | ((difference | -difference) >> 63));
    }
    for (int row = 0; row < rows; row++) {
      if (groups[row] < 0) {
        int at = find(slots[row] + 1);
        if (table[at] == 0) {
          table[at] = slots[row] + 1;
          table[at + 1] = keys.add(words, row);
        }
        groups[row] = (int) table[at + 1];
      }
    }
    return true;
  }

  @Override
  public long bytes() {
    return (long) Long.BYTES * table.length;
  }

  private int home(long key) {
    return 2 * (int) (Hashing.ofLong(key) >>> shift);
  }

  private int find(long key) {
    int at = home(key);
    while (table[at] != key && table[at] != 0) {
      at = (at + 2) & (table.length - 1);
    }
    return at;
  }

  private void makeRoom(int groups) {
    if (3L * groups > table.length) {
      long[] old = table;
      int capacity = GroupIndex.hashCapacity(groups);
      table = new long[2 * capacity];
      shift = Long.numberOfLeadingZeros(capacity - 1L);
      for (int from = 0; from < old.length; from += 2) {
        if (old[from] != 0) {
          int to = find(old[from]);
          table[to] = old[from];
          table[to + 1] = old[from + 1];
        }
      }
    }
  }
}
