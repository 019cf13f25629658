package dev.ashlar.exec.scan;

import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.storage.encoding.BlockDecoder;
import dev.ashlar.storage.encoding.BlockSummary;
import dev.ashlar.storage.encoding.StoredBlock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's place in a table: a block, whose columns it can judge or decode. */
public final class BlockReader {
  private final ScannedTable table;
  private final @Nullable BlockDecoder[] decoders;
  private int segment;
  private int block;

  BlockReader(ScannedTable table) {
    this.table = table;
    decoders = new BlockDecoder[table.columnCount()];
  }

  /** Moves forward to a block, by its number in the table. */
  void moveTo(int tableBlock) {
    while (tableBlock >= table.firstBlock(segment + 1)) {
      segment++;
    }
    block = tableBlock - table.firstBlock(segment);
  }

  public ScannedTable table() {
    return table;
  }

  public int rows() {
    return table.segment(segment).rowsIn(block);
  }

  public BlockSummary summary(int column) {
    return table.segment(segment).column(column).summary(block);
  }

  StoredBlock stored(int column) {
    return table.segment(segment).column(column).block(block);
  }

  /** Decodes some rows. If {@code count} is all of them, {@code rows} is not read. */
  Batch decode(List<Integer> columns, int[] rows, int count) {
    List<Vector> vectors = new ArrayList<>(columns.size());
    for (int column : columns) {
      BlockDecoder decoder = decoders[column];
      if (decoder == null) {
        decoder = new BlockDecoder();
        decoders[column] = decoder;
      }
      vectors.add(decoder.decode(stored(column), table.dictionary(column), rows, count));
    }
    return new Batch(vectors, count);
  }
}
