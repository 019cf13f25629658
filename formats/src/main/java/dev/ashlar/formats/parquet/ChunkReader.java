package dev.ashlar.formats.parquet;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.formats.file.FileErrors;
import dev.hardwood.Validity;
import dev.hardwood.reader.ColumnReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one column of one row group, a vector at a time. */
final class ChunkReader implements AutoCloseable {
  /** Hardwood hands each of its batches between threads, so they are larger than ours. */
  private static final int LIBRARY_BATCH_ROWS = 8 * Batch.MAX_ROWS;

  private final String place;
  private final ColumnReader source;
  private final Decoder decoder;
  private int position;
  private int available;

  ChunkReader(ParquetFile file, int group, ParquetColumn column, long rows) {
    place = file.path() + ", column \"" + column.field().name() + "\"";
    int batchRows = (int) Math.min(rows, LIBRARY_BATCH_ROWS);
    decoder = Decoder.of(column, Math.min(batchRows, Batch.MAX_ROWS));
    try {
      source = file.openChunk(group, column, batchRows);
    } catch (IOException | RuntimeException e) {
      throw ParquetFile.unreadable(place, e);
    }
  }

  Vector next(int count) {
    try {
      if (position == available) {
        available = source.nextBatch() ? source.getRecordCount() : 0;
        position = 0;
      }
      if (count > available - position) {
        throw new AshlarException(
            SqlState.BAD_FILE_FORMAT, "it has fewer values than the footer says");
      }
      Vector vector = decoder.decode(source, position, count, nulls(count));
      position += count;
      return vector;
    } catch (IOException | RuntimeException e) {
      throw ParquetFile.unreadable(place, e);
    }
  }

  @Override
  public void close() {
    try {
      source.close();
    } catch (IOException e) {
      throw FileErrors.io("read", place, e);
    }
  }

  private boolean @Nullable [] nulls(int count) {
    Validity validity = source.getLeafValidity();
    if (!validity.hasNulls()) {
      return null;
    }
    boolean[] nulls = new boolean[count];
    for (int i = 0; i < count; i++) {
      nulls[i] = validity.isNull(position + i);
    }
    return nulls;
  }
}
