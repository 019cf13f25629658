package dev.ashlar.storage.file;

import dev.ashlar.core.kernel.LongRange;
import dev.ashlar.storage.encoding.BlockSummary;
import dev.ashlar.storage.encoding.ByteSource;
import dev.ashlar.storage.encoding.StoredBlock;
import java.lang.foreign.MemorySegment;

/** One column of a {@link Segment}: its zone map, and the way to its blocks. For any thread. */
public final class SegmentColumn {
  private final String file;
  private final MemorySegment data;
  private final Extent[] extents;
  private final BlockSummary[] summaries;
  private final LongRange range;

  /** A race only repeats a check. */
  private final boolean[] verified;

  SegmentColumn(String file, MemorySegment data, Extent zoneMap, int blocks) {
    zoneMap.verify(data, file);
    this.file = file;
    this.data = data;
    extents = new Extent[blocks];
    summaries = new BlockSummary[blocks];
    verified = new boolean[blocks];
    ByteSource in = new ByteSource(data, zoneMap.offset());
    LongRange all = LongRange.EMPTY;
    for (int block = 0; block < blocks; block++) {
      extents[block] = Extent.read(in);
      summaries[block] = BlockSummary.read(in);
      all = all.span(summaries[block].range());
    }
    range = all;
  }

  /** Returns the span of the blocks' ranges. It means nothing for text, whose forms may mix. */
  public LongRange range() {
    return range;
  }

  public BlockSummary summary(int block) {
    return summaries[block];
  }

  /** Returns a block, checking it the first time it is read. */
  public StoredBlock block(int block) {
    if (!verified[block]) {
      extents[block].verify(data, file);
      verified[block] = true;
    }
    return new StoredBlock(data, extents[block].offset(), summaries[block].rows());
  }
}
