package dev.ashlar.formats.parquet;

import dev.ashlar.core.vector.TextBuilder;
import dev.ashlar.core.vector.Vector;
import dev.hardwood.reader.ColumnReader;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Spells out UUIDs as text. */
final class UuidDecoder implements Decoder {
  private final TextBuilder texts = new TextBuilder();

  @Override
  public Vector decode(ColumnReader source, int from, int count, boolean @Nullable [] nulls) {
    ByteBuffer bytes = ByteBuffer.wrap(source.getBinaryValues());
    int[] starts = source.getBinaryStarts();
    texts.clear();
    for (int i = 0; i < count; i++) {
      if (nulls != null && nulls[i]) {
        texts.appendNull();
      } else {
        int start = starts[from + i];
        texts.appendString(new UUID(bytes.getLong(start), bytes.getLong(start + 8)).toString());
      }
    }
    return texts.build();
  }
}
