package dev.ashlar.exec.scan;

import dev.ashlar.core.kernel.LongRange;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Layout;
import dev.ashlar.core.vector.TextDictionary;
import dev.ashlar.exec.plan.Plan;
import dev.ashlar.storage.Snapshot;
import dev.ashlar.storage.catalog.Table;
import dev.ashlar.storage.file.Segment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in one snapshot, with its blocks numbered across its segments. For any thread. */
public final class ScannedTable {
  private final Table table;
  private final List<Segment> segments;
  private final @Nullable TextDictionary[] dictionaries;

  /** The number of each segment's first block, then the number of blocks. */
  private final int[] firstBlocks;

  ScannedTable(Snapshot snapshot, Plan.Scan scan, List<Integer> filterColumns) {
    table = snapshot.catalog().table(scan.table());
    segments = snapshot.segments(table);
    firstBlocks = new int[segments.size() + 1];
    for (int i = 0; i < segments.size(); i++) {
      firstBlocks[i + 1] = firstBlocks[i] + segments.get(i).blockCount();
    }
    dictionaries = new TextDictionary[scan.tableFields().size()];
    for (List<Integer> columns : List.of(scan.columns(), filterColumns)) {
      for (int column : columns) {
        if (type(column).layout() == Layout.TEXT && dictionaries[column] == null) {
          dictionaries[column] = snapshot.dictionary(table, column);
        }
      }
    }
  }

  /** Returns the dictionary of a text column that the scan reads. */
  public @Nullable TextDictionary dictionary(int column) {
    return dictionaries[column];
  }

  int columnCount() {
    return dictionaries.length;
  }

  DataType type(int column) {
    return table.definition().columns().get(column).type();
  }

  long rowCount() {
    return table.rowCount();
  }

  LongRange range(int column) {
    LongRange range = LongRange.EMPTY;
    for (Segment segment : segments) {
      range = range.span(segment.column(column).range());
    }
    return range;
  }

  int blockCount() {
    return firstBlocks[segments.size()];
  }

  int firstBlock(int segment) {
    return firstBlocks[segment];
  }

  Segment segment(int index) {
    return segments.get(index);
  }
}
