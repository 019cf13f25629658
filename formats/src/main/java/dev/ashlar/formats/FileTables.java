package dev.ashlar.formats;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.core.source.ExternalTable;
import dev.ashlar.core.type.Field;
import java.util.List;
import java.util.Map;

/** Presents files as tables. Option names are lower case; values are String, Boolean or Long. */
public final class FileTables {
  private FileTables() {}

  public static ExternalTable csv(List<String> pathsOrGlobs, Map<String, Object> options) {
    throw AshlarException.notSupported("CSV");
  }

  public static ExternalTable parquet(List<String> pathsOrGlobs, Map<String, Object> options) {
    throw AshlarException.notSupported("Parquet");
  }

  /** Reads files in the format that the {@code format} option, or else the first name, gives. */
  public static ExternalTable of(List<String> pathsOrGlobs, Map<String, Object> options) {
    throw AshlarException.notSupported("Parquet");
  }

  /**
   * Reads a file into the columns of {@code target}. The table has the target's columns in the
   * target's order. A CSV has their types too; a Parquet file keeps its own, for the caller to cast.
   */
  public static ExternalTable forCopy(
      String path, Map<String, Object> options, List<Field> target) {
    throw AshlarException.notSupported("COPY");
  }
}
