package dev.ashlar.storage.catalog;

import java.util.Collections;
import java.util.List;

/**
 * A table and the files that hold its rows.
 *
 * @param dictionaries for each column, the numbers of the files that together are its dictionary
 */
public record Table(
    TableDefinition definition, List<SegmentEntry> segments, List<List<Long>> dictionaries) {
  /** A segment file, by its number. */
  public record SegmentEntry(long file, int rows) {}

  public static Table empty(TableDefinition definition) {
    return new Table(
        definition, List.of(), Collections.nCopies(definition.columns().size(), List.of()));
  }

  public QualifiedName name() {
    return definition.name();
  }

  public long rowCount() {
    return segments.stream().mapToLong(SegmentEntry::rows).sum();
  }
}
