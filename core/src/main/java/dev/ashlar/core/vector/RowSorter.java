package dev.ashlar.core.vector;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Sorts row numbers, stably, by columns of unsigned 64-bit keys or of text.
 *
 * <p>Each call refines the order so far: it sorts only within the ranges that earlier keys left
 * tied, so that a later key costs nothing once the rows are told apart.
 */
public final class RowSorter {
  private static final int INSERTION_SORT_ROWS = 48;
  private static final int TEXT_BYTES_PER_KEY = 7;

  private final int[] order;
  private final long[] keys;
  private final int[] spareOrder;
  private final long[] spareKeys;

  /** Start and end of each range of {@link #order} whose rows are equal so far. */
  private int[] ties = new int[16];

  private int tieEnds;

  public RowSorter(int rows) {
    order = new int[rows];
    Arrays.setAll(order, row -> row);
    keys = new long[rows];
    spareOrder = new int[rows];
    spareKeys = new long[rows];
    addTie(0, rows);
  }

  /** Returns the heap that sorting takes for each row. */
  public static int bytesPerRow() {
    return 2 * (Integer.BYTES + Long.BYTES);
  }

  /** Returns the rows' numbers in the order of their texts. */
  public static int[] sortText(PlainTextVector texts) {
    RowSorter sorter = new RowSorter(texts.size());
    sorter.thenByText(texts, false);
    return sorter.order();
  }

  public int[] order() {
    return order;
  }

  public boolean hasTies() {
    return tieEnds > 0;
  }

  /** Breaks ties by each row's key, compared as unsigned. */
  public void thenBy(long[] keyOfRow) {
    int[] ranges = takeTies();
    for (int r = 0; r < ranges.length; r += 2) {
      for (int i = ranges[r]; i < ranges[r + 1]; i++) {
        keys[i] = keyOfRow[order[i]];
      }
      sortRange(ranges[r], ranges[r + 1]);
    }
  }

  /** Breaks ties by text. A NULL counts as the empty text. */
  public void thenByText(PlainTextVector texts, boolean descending) {
    long flip = descending ? -1 : 0;
    IntStream.Builder equalTexts = IntStream.builder();
    for (int depth = 0; hasTies(); depth += TEXT_BYTES_PER_KEY) {
      int[] ranges = takeTies();
      for (int r = 0; r < ranges.length; r += 2) {
        long anyLeft = 0;
        for (int i = ranges[r]; i < ranges[r + 1]; i++) {
          long key = textKey(texts, order[i], depth);
          anyLeft |= key;
          keys[i] = key ^ flip;
        }
        if (anyLeft == 0) {
          equalTexts.add(ranges[r]).add(ranges[r + 1]);
        } else {
          sortRange(ranges[r], ranges[r + 1]);
        }
      }
    }
    int[] ranges = equalTexts.build().toArray();
    for (int r = 0; r < ranges.length; r += 2) {
      addTie(ranges[r], ranges[r + 1]);
    }
  }

  /** Returns the next bytes, then how many there were, which puts a prefix before a longer text. */
  private static long textKey(PlainTextVector texts, int row, int depth) {
    int length =
        texts.isNull(row) ? 0 : Math.clamp(texts.length(row) - depth, 0, TEXT_BYTES_PER_KEY);
    long key = length;
    for (int i = 0; i < length; i++) {
      key |= (texts.utf8()[texts.start(row) + depth + i] & 0xFFL) << (56 - 8 * i);
    }
    return key;
  }

  private int[] takeTies() {
    int[] ranges = Arrays.copyOf(ties, tieEnds);
    tieEnds = 0;
    return ranges;
  }

  private void addTie(int from, int to) {
    if (to - from > 1) {
      if (tieEnds == ties.length) {
        ties = Arrays.copyOf(ties, 2 * tieEnds);
      }
      ties[tieEnds++] = from;
      ties[tieEnds++] = to;
    }
  }

  private void sortRange(int from, int to) {
    radixSort(from, to);
    int start = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || keys[i] != keys[start]) {
        addTie(start, i);
        start = i;
      }
    }
  }

  /** Splits by the highest bits that differ, so that the pieces soon fit the cache. */
  private void radixSort(int from, int to) {
    if (to - from <= INSERTION_SORT_ROWS) {
      insertionSort(from, to);
      return;
    }
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= keys[i] ^ keys[from];
    }
    if (differing == 0) {
      return;
    }
    int bits = Math.min(10, 30 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(differing) - bits);
    int[] ends = distribute(from, to, shift, (1 << bits) - 1);
    int start = from;
    for (int end : ends) {
      if (shift > 0 && end - start > 1) {
        radixSort(start, end);
      }
      start = end;
    }
  }

  /** Groups the range by one digit, and returns where each digit's rows end. */
  private int[] distribute(int from, int to, int shift, int mask) {
    int[] next = new int[mask + 1];
    for (int i = from; i < to; i++) {
      next[(int) (keys[i] >>> shift) & mask]++;
    }
    int start = from;
    for (int digit = 0; digit <= mask; digit++) {
      int count = next[digit];
      next[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int target = next[(int) (keys[i] >>> shift) & mask]++;
      spareKeys[target] = keys[i];
      spareOrder[target] = order[i];
    }
    System.arraycopy(spareKeys, from, keys, from, to - from);
    System.arraycopy(spareOrder, from, order, from, to - from);
    return next;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int row = order[i];
      int at = i;
      for (; at > from && Long.compareUnsigned(keys[at - 1], key) > 0; at--) {
        keys[at] = keys[at - 1];
        order[at] = order[at - 1];
      }
      keys[at] = key;
      order[at] = row;
    }
  }
}
