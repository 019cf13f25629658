package dev.ashlar.formats.parquet;

import dev.ashlar.core.source.BatchCursor;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Field;
import dev.ashlar.core.type.Layout;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.DoubleVector;
import dev.ashlar.core.vector.LongVector;
import dev.ashlar.core.vector.PlainTextVector;
import dev.ashlar.core.vector.TextVector;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.core.vector.WideVector;
import dev.ashlar.formats.file.ColumnNames;
import dev.ashlar.formats.file.Options;
import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.ColumnWriter;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes rows as Parquet. */
public final class ParquetExport {
  /** A row group is a reader's unit of parallel work, so it stays small. */
  private static final int GROUP_ROWS = 32 * Batch.MAX_ROWS;

  private static final long GROUP_BYTES = 64L << 20;
  private static final int WIDE_BYTES = 16;
  private static final int MAX_INT_PRECISION = 9;

  private ParquetExport() {}

  public static long write(Path file, Options options, List<Field> fields, BatchCursor rows)
      throws IOException {
    WriterConfig config =
        WriterConfig.builder()
            .codec(codec(options))
            .rowGroupTargetRows(GROUP_ROWS)
            .rowGroupBufferTargetBytes(GROUP_BYTES)
            .build();
    options.finish("writing Parquet");
    long count = 0;
    try (ParquetFileWriter writer =
        ParquetFileWriter.create(OutputFile.of(file), schema(fields), config)) {
      ColumnWriter columns = writer.columnWriter();
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        List<Vector> vectors = batch.columns();
        columns.writeBatch(target -> {
          for (int i = 0; i < fields.size(); i++) {
            put(target, i, fields.get(i).type(), vectors.get(i));
          }
        });
        count += batch.size();
      }
    }
    return count;
  }

  private static CompressionCodec codec(Options options) {
    String name =
        options
            .choice(
                "compression",
                "snappy",
                "zstd",
                "gzip",
                "lz4",
                "lz4_raw",
                "brotli",
                "none",
                "uncompressed")
            .orElse("snappy");
    return switch (name) {
      case "none" -> CompressionCodec.UNCOMPRESSED;
      // The format has deprecated its first LZ4 framing.
      case "lz4" -> CompressionCodec.LZ4_RAW;
      default -> CompressionCodec.valueOf(name.toUpperCase(Locale.ROOT));
    };
  }

  private static FileSchema schema(List<Field> fields) {
    FileSchema.Builder schema = FileSchema.builder("schema");
    List<String> names = ColumnNames.distinct(ColumnNames.of(fields));
    for (int i = 0; i < fields.size(); i++) {
      PhysicalType physical = physical(fields.get(i).type());
      LogicalType logical = logical(fields.get(i).type());
      if (physical == PhysicalType.FIXED_LEN_BYTE_ARRAY) {
        schema.addColumn(names.get(i), physical, RepetitionType.OPTIONAL, WIDE_BYTES, logical);
      } else {
        schema.addColumn(names.get(i), physical, RepetitionType.OPTIONAL, logical);
      }
    }
    return schema.build();
  }

  private static PhysicalType physical(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> PhysicalType.BOOLEAN;
      case TINYINT, SMALLINT, INTEGER, DATE -> PhysicalType.INT32;
      case BIGINT, TIME, TIMESTAMP -> PhysicalType.INT64;
      case DOUBLE -> PhysicalType.DOUBLE;
      case VARCHAR -> PhysicalType.BYTE_ARRAY;
      case DECIMAL -> {
        if (type.layout() == Layout.WIDE) {
          yield PhysicalType.FIXED_LEN_BYTE_ARRAY;
        }
        yield type.precision() > MAX_INT_PRECISION ? PhysicalType.INT64 : PhysicalType.INT32;
      }
    };
  }

  private static @Nullable LogicalType logical(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, INTEGER, BIGINT, DOUBLE -> null;
      case TINYINT -> LogicalType.intType(Byte.SIZE, true);
      case SMALLINT -> LogicalType.intType(Short.SIZE, true);
      case DECIMAL -> LogicalType.decimal(type.precision(), type.scale());
      case VARCHAR -> LogicalType.string();
      case DATE -> LogicalType.date();
      case TIME -> LogicalType.time(false, LogicalType.TimeUnit.MICROS);
      case TIMESTAMP -> LogicalType.timestamp(false, LogicalType.TimeUnit.MICROS);
    };
  }

  private static void put(ColumnBatch target, int column, DataType type, Vector vector) {
    int size = vector.size();
    boolean[] given = vector.nulls();
    boolean[] nulls = given == null ? new boolean[size] : Arrays.copyOf(given, size);
    switch (vector) {
      case LongVector longs -> putLongs(target, column, physical(type), longs.values(), nulls);
      case DoubleVector doubles ->
          target.doubles(column, Arrays.copyOf(doubles.values(), size), nulls);
      case WideVector wide -> {
        byte[][] values = new byte[size][WIDE_BYTES];
        for (int i = 0; i < size; i++) {
          ByteBuffer.wrap(values[i]).putLong(wide.high()[i]).putLong(wide.low()[i]);
        }
        target.fixed(column, values, nulls);
      }
      case TextVector texts -> {
        PlainTextVector plain = texts.plain();
        byte[][] values = new byte[size][];
        Arrays.setAll(values, i -> Arrays.copyOfRange(plain.utf8(), plain.start(i), plain.end(i)));
        target.bytes(column, values, nulls);
      }
    }
  }

  private static void putLongs(
      ColumnBatch target, int column, PhysicalType physical, long[] values, boolean[] nulls) {
    switch (physical) {
      case BOOLEAN -> {
        boolean[] booleans = new boolean[nulls.length];
        for (int i = 0; i < booleans.length; i++) {
          booleans[i] = values[i] != 0;
        }
        target.booleans(column, booleans, nulls);
      }
      case INT32 -> {
        int[] ints = new int[nulls.length];
        for (int i = 0; i < ints.length; i++) {
          ints[i] = (int) values[i];
        }
        target.ints(column, ints, nulls);
      }
      default -> target.longs(column, Arrays.copyOf(values, nulls.length), nulls);
    }
  }
}
