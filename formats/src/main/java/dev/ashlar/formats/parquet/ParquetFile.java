package dev.ashlar.formats.parquet;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.formats.file.ColumnNames;
import dev.ashlar.formats.file.FileErrors;
import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowGroupPredicate;
import dev.hardwood.schema.SchemaNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** An open Parquet file. */
final class ParquetFile implements AutoCloseable {
  /** Held so that its level lasts: Hardwood warns of oddities that do not change what we read. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

  static {
    if (LIBRARY_LOG.getLevel() == null) {
      LIBRARY_LOG.setLevel(Level.OFF);
    }
  }

  private final String path;
  private final ParquetFileReader reader;

  ParquetFile(String path, HardwoodContext context) {
    this.path = path;
    try {
      reader = ParquetFileReader.open(InputFile.of(Path.of(path)), context);
    } catch (IOException | RuntimeException e) {
      throw unreadable(path, e);
    }
  }

  String path() {
    return path;
  }

  List<ParquetColumn> columns() {
    List<SchemaNode> nodes = reader.getFileSchema().getRootNode().children();
    List<String> names = ColumnNames.distinct(nodes.stream().map(SchemaNode::name).toList());
    return IntStream.range(0, nodes.size())
        .mapToObj(i -> ParquetColumn.of(names.get(i), nodes.get(i)))
        .toList();
  }

  long[] groupSizes() {
    return reader.getFileMetaData().rowGroups().stream().mapToLong(RowGroup::numRows).toArray();
  }

  ColumnReader openChunk(int group, ParquetColumn column, int batchRows) throws IOException {
    // Hardwood picks row groups by the byte in their middle.
    RowGroup chunks = reader.getFileMetaData().rowGroups().get(group);
    long bytes =
        chunks.columns().stream().mapToLong(chunk -> chunk.metaData().totalCompressedSize()).sum();
    long middle = chunks.columns().getFirst().chunkStartOffset() + bytes / 2;
    return reader
        .buildColumnReader(column.leaf())
        .filter(RowGroupPredicate.byteRange(middle, middle + 1))
        .batchSize(batchRows)
        .build();
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw FileErrors.io("read", path, e);
    }
  }

  static AshlarException unreadable(String place, Exception cause) {
    return switch (cause) {
      case AshlarException coded -> FileErrors.placed(place, coded);
      case IOException io -> FileErrors.io("read", place, io);
      default ->
          new AshlarException(
              cause instanceof UnsupportedOperationException
                  ? SqlState.NOT_SUPPORTED
                  : SqlState.BAD_FILE_FORMAT,
              place + " cannot be read as Parquet: " + cause.getMessage(),
              cause);
    };
  }
}
