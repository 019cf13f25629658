package dev.ashlar.formats;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.core.source.BatchCursor;
import dev.ashlar.core.type.Field;
import java.util.List;
import java.util.Map;

/** Writes rows to a file, which appears whole or not at all. */
public final class FileExport {
  private FileExport() {}

  /** Returns the number of rows written. The caller closes {@code rows}. */
  public static long write(
      String path, Map<String, Object> options, List<Field> fields, BatchCursor rows) {
    throw AshlarException.notSupported("COPY");
  }
}
