package dev.ashlar.exec.sort;

import dev.ashlar.core.vector.Batch;
import dev.ashlar.exec.spill.SpillFile;
import java.util.List;
import java.util.function.Function;

/**
 * Sorted rows, cut into chunks that can be fetched one by one.
 *
 * @param fences the first row of each chunk
 */
record Run(List<Chunk> chunks, Batch fences) {
  /**
   * Consecutive rows of a run, in memory or on disk.
   *
   * @param bytes the heap that sorting them again takes
   */
  record Chunk(long bytes, Function<SpillFile.Reader, Batch> fetch) {}
}
