package dev.ashlar.exec.spill;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.CodedTextVector;
import dev.ashlar.core.vector.TextDictionary;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.storage.encoding.BlockDecoder;
import dev.ashlar.storage.encoding.BlockEncoder;
import dev.ashlar.storage.encoding.ByteSink;
import dev.ashlar.storage.encoding.StoredBlock;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Batches on disk, in the encoding of stored blocks. One thread writes, and then any reads. The
 * system removes the file when it is closed or the process dies.
 */
public final class SpillFile implements AutoCloseable {
  /**
   * Where a batch is.
   *
   * @param dictionaries those of its coded columns, which stay in memory
   */
  public record Entry(
      long position, int[] columnEnds, int rows, @Nullable TextDictionary[] dictionaries) {}

  private final Path folder;
  private final FileChannel file;
  private final BlockEncoder encoder = new BlockEncoder();
  private final ByteSink encoded = new ByteSink();
  private long size;

  public SpillFile(Path folder) {
    this.folder = folder;
    try {
      file =
          FileChannel.open(
              folder.resolve(UUID.randomUUID() + ".spill"),
              CREATE_NEW,
              READ,
              WRITE,
              DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public long size() {
    return size;
  }

  public Entry write(Batch batch) {
    int columns = batch.columns().size();
    Entry entry = new Entry(size, new int[columns], batch.size(), new TextDictionary[columns]);
    encoded.clear();
    for (int i = 0; i < columns; i++) {
      encoder.write(batch.column(i), encoded);
      entry.columnEnds[i] = encoded.size();
      entry.dictionaries[i] =
          batch.column(i) instanceof CodedTextVector coded ? coded.dictionary() : null;
    }
    try {
      for (ByteBuffer bytes = encoded.contents(); bytes.hasRemaining(); ) {
        size += file.write(bytes, size);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return entry;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private AshlarException failure(IOException cause) {
    return new AshlarException(
        SqlState.IO_ERROR, "cannot use a temporary file in " + folder + ": " + cause, cause);
  }

  /** Reads batches of spill files back, through buffers that it reuses. For one thread. */
  public static final class Reader {
    private final List<BlockDecoder> decoders = new ArrayList<>();

    /** Returns a batch that holds until the next call. */
    public Batch read(SpillFile spill, Entry entry) {
      int columns = entry.columnEnds.length;
      while (decoders.size() < columns) {
        decoders.add(new BlockDecoder());
      }

      try (Arena arena = Arena.ofConfined()) {
        MemorySegment data = arena.allocate(entry.columnEnds[columns - 1]);
        for (ByteBuffer bytes = data.asByteBuffer(); bytes.hasRemaining(); ) {
          if (spill.file.read(bytes, entry.position + bytes.position()) < 0) {
            throw new EOFException();
          }
        }
        List<Vector> vectors = new ArrayList<>();
        for (int i = 0; i < columns; i++) {
          StoredBlock block =
              new StoredBlock(data, i == 0 ? 0 : entry.columnEnds[i - 1], entry.rows);
          vectors.add(decoders.get(i).decode(block, entry.dictionaries[i]));
        }
        return new Batch(vectors, entry.rows);
      } catch (IOException e) {
        throw spill.failure(e);
      }
    }
  }
}
