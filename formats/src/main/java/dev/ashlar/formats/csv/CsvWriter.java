package dev.ashlar.formats.csv;

import dev.ashlar.api.error.AshlarException;
import java.util.List;
import org.jspecify.annotations.Nullable;

import java.io.Writer;

/** Writes rows as CSV. */
public final class CsvWriter {
  /** Writes the header, with the default options. The caller flushes and closes {@code out}. */
  public CsvWriter(Writer out, List<String> names) {}

  /** Writes one row of formatted values, where null is NULL. */
  public void writeRow(List<? extends @Nullable String> cells) {
    throw AshlarException.notSupported("CSV");
  }
}
