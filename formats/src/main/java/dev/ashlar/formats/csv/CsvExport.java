package dev.ashlar.formats.csv;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.source.BatchCursor;
import dev.ashlar.core.text.ValueFormatter;
import dev.ashlar.core.type.Field;
import dev.ashlar.core.type.Layout;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.TextVector;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.formats.file.ColumnNames;
import dev.ashlar.formats.file.Options;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes rows to a CSV file. */
public final class CsvExport {
  private static final int BUFFER_SIZE = 1 << 16;

  /** A spreadsheet may run a cell that starts with one of these, in quotes or not. */
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private CsvExport() {}

  /** Writes to {@code file}, which is to be renamed to {@code name}. */
  public static long write(
      Path file, String name, Options options, List<Field> fields, BatchCursor rows)
      throws IOException {
    CsvDialect dialect = dialect(name, options);
    UnaryOperator<String> guard =
        options.flag("escape_formulas").orElse(false) ? CsvExport::escapeFormula : text -> text;
    options.finish("writing CSV");
    try (OutputStream bytes = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        OutputStream packed =
            dialect.isGzip(name) ? new GZIPOutputStream(bytes, BUFFER_SIZE) : bytes;
        Writer text =
            new BufferedWriter(
                new OutputStreamWriter(packed, dialect.charset().newEncoder()), BUFFER_SIZE)) {
      int firstNotText =
          (int) fields.stream().takeWhile(field -> field.type().layout() == Layout.TEXT).count();
      CsvWriter writer =
          new CsvWriter(
              text, ColumnNames.of(fields).stream().map(guard).toList(), dialect, firstNotText);
      long count = 0;
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        writeBatch(writer, fields, batch, guard);
        count += batch.size();
      }
      return count;
    } catch (CharacterCodingException e) {
      throw unencodable(dialect, e);
    } catch (UncheckedIOException e) {
      throw e.getCause() instanceof CharacterCodingException ? unencodable(dialect, e) : e;
    }
  }

  private static CsvDialect dialect(String name, Options options) {
    CsvDialect given = CsvDialect.of(options);
    if (!given.charset().canEncode()) {
      throw AshlarException.notSupported("writing in " + given.encoding());
    }
    char usual = name.toLowerCase(Locale.ROOT).matches(".*\\.tsv(\\.gz)?") ? '\t' : ',';
    char delimiter = Objects.requireNonNullElse(given.delimiter(), usual);
    // Such a text would need quotes, and in quotes it is not NULL.
    if (given.nullText().chars().anyMatch(c -> c == delimiter || c == given.quote() || c < ' ')) {
      throw Options.invalid("null", given.nullText(), "free of delimiters, quotes and line breaks");
    }
    return new CsvDialect(
        delimiter, given.quote(), given.header(), given.nullText(), given.encoding(), given.gzip());
  }

  private static void writeBatch(
      CsvWriter writer, List<Field> fields, Batch batch, UnaryOperator<String> guard) {
    List<@Nullable String> cells = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      cells.clear();
      for (int i = 0; i < fields.size(); i++) {
        Vector vector = batch.column(i);
        if (vector.isNull(row)) {
          cells.add(null);
        } else {
          String text = ValueFormatter.format(vector, fields.get(i).type(), row);
          cells.add(vector instanceof TextVector ? guard.apply(text) : text);
        }
      }
      writer.writeRow(cells);
    }
  }

  private static String escapeFormula(String text) {
    return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
  }

  private static AshlarException unencodable(CsvDialect dialect, Exception cause) {
    return new AshlarException(
        SqlState.INVALID_TEXT,
        "a text has a character that " + dialect.encoding() + " lacks; write the file as UTF-8",
        cause);
  }
}
