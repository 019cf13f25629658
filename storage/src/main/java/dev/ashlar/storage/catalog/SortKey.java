package dev.ashlar.storage.catalog;

import java.io.Serializable;

/** One column of a sort order, by its position. */
public record SortKey(int column, boolean descending, boolean nullsFirst) implements Serializable {
  public static SortKey ascending(int column) {
    return new SortKey(column, false, false);
  }
}
