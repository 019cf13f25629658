package dev.ashlar.storage.file;

import dev.ashlar.core.vector.Batch;
import dev.ashlar.storage.encoding.BlockEncoder;
import dev.ashlar.storage.encoding.BlockSummary;
import dev.ashlar.storage.encoding.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Encodes blocks in memory, then writes them as one {@link Segment}. */
public final class SegmentBuilder {
  private record Entry(Extent extent, BlockSummary summary) {}

  private record Column(ByteSink blocks, List<Entry> entries) {}

  private final BlockEncoder encoder = new BlockEncoder();
  private final List<Column> columns = new ArrayList<>();
  private int rows;

  public SegmentBuilder(int columnCount) {
    for (int i = 0; i < columnCount; i++) {
      columns.add(new Column(new ByteSink(), new ArrayList<>()));
    }
  }

  public int rows() {
    return rows;
  }

  public long bytes() {
    return columns.stream().mapToLong(column -> column.blocks.size()).sum();
  }

  /** Adds a block of each column. Only the last may be short. */
  public void add(Batch block) {
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      int start = column.blocks.size();
      encoder.write(block.column(i), column.blocks);
      column.entries.add(
          new Entry(Extent.of(column.blocks, start), BlockSummary.of(block.column(i))));
    }
    rows += block.size();
  }

  /** Writes the file, and empties the builder for the next. */
  public void write(Directory directory, long number) {
    ByteSink footer = new ByteSink();
    footer.putInt(rows);
    footer.putInt(columns.size());
    List<ByteBuffer> body = new ArrayList<>();
    long base = FileKind.HEADER_BYTES;
    for (Column column : columns) {
      int zoneMapStart = column.blocks.size();
      for (Entry entry : column.entries) {
        entry.extent.write(base, column.blocks);
        entry.summary.write(column.blocks);
      }
      Extent.of(column.blocks, zoneMapStart).write(base, footer);
      body.add(column.blocks.contents());
      base += column.blocks.size();
    }
    FileKind.SEGMENT.write(directory, FileKind.SEGMENT.fileName(number), body, footer);
    for (Column column : columns) {
      column.blocks.clear();
      column.entries.clear();
    }
    rows = 0;
  }
}
