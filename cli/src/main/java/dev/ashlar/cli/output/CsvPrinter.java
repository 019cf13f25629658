package dev.ashlar.cli.output;

import dev.ashlar.api.Column;
import dev.ashlar.api.Result;
import dev.ashlar.api.RowBatch;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints CSV that loads back unchanged: NULL is an empty field, and empty text is {@code ""}. */
final class CsvPrinter {
  private CsvPrinter() {}

  static void print(Result result, Writer out) throws IOException {
    List<Column> columns = result.columns();
    // A query that fails at once then prints nothing.
    RowBatch batch = result.next();
    for (int column = 0; column < columns.size(); column++) {
      printField(columns.get(column).name(), column == columns.size() - 1, out);
    }
    for (; batch != null; batch = result.next()) {
      for (int row = 0; row < batch.size(); row++) {
        for (int column = 0; column < columns.size(); column++) {
          printField(batch.getText(column, row), column == columns.size() - 1, out);
        }
      }
      out.flush();
    }
  }

  private static void printField(@Nullable String text, boolean isLast, Writer out)
      throws IOException {
    if (text != null) {
      out.write(needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text);
    }
    out.write(isLast ? '\n' : ',');
  }

  private static boolean needsQuotes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ',' || c == '"' || c == '\n' || c == '\r') {
        return true;
      }
    }
    return text.isEmpty();
  }
}
