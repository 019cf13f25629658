package dev.ashlar.cli.output;

import dev.ashlar.api.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** The ways to print a result. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  /** Prints the rows as they arrive. Only a table says anything of a statement without rows. */
  public void print(Result result, Writer out) throws IOException {
    if (result.columns().isEmpty()) {
      if (this == TABLE && result.rowsWritten() >= 0) {
        out.write(rows(result.rowsWritten()) + " written\n");
      }
      return;
    }
    switch (this) {
      case TABLE -> new TablePrinter(result.columns(), out).print(result);
      case CSV -> CsvPrinter.print(result, out);
      case JSON -> JsonPrinter.print(result, out);
    }
  }

  /** Words a count of rows. */
  public static String rows(long count) {
    return count == 1 ? "1 row" : String.format(Locale.ROOT, "%,d rows", count);
  }
}
