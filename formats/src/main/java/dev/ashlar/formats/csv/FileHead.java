package dev.ashlar.formats.csv;

import dev.ashlar.core.text.ParseOutcome;
import dev.ashlar.core.text.ValueParser;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Field;
import dev.ashlar.formats.file.ColumnNames;
import dev.ashlar.formats.file.FileErrors;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file shows: its delimiter, any title, and the header.
 *
 * @param skippedLines the lines before the first row, with the header
 * @param names the header's names, or made-up ones; none for an empty file
 */
record FileHead(
    String path, CsvDialect dialect, char delimiter, int skippedLines, List<String> names) {
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern DELIMITER_HINT = Pattern.compile("sep=[^\"]");

  /**
   * Reads the top of a file.
   *
   * @param skip the lines that the user said to skip, or null to look for a title
   * @param target the columns that the file is to fill, or none
   */
  static FileHead read(
      String path, CsvDialect dialect, @Nullable Integer skip, List<Field> target) {
    int skipped = skip == null ? 0 : skip;
    Sample sample = Sample.of(path, dialect, skipped);
    if (skip == null && startsWithDelimiterHint(sample)) {
      skipped = sample.rows().getFirst().line();
      sample = Sample.of(path, dialect, skipped);
    }
    List<Sample.Row> rows = sample.rows();
    if (rows.isEmpty()) {
      return blank(path, dialect, skipped, target);
    }
    if (skip == null && !Objects.equals(dialect.header(), false)) {
      rows = rows.subList(titleRows(path, sample), rows.size());
    }
    Sample.Row first = rows.getFirst();
    Boolean header = dialect.header();
    if (header == null) {
      header = target.isEmpty() ? isHeader(path, rows) : isHeaderFor(target, first.cells());
    }
    if (header) {
      // A quoted name may run over several lines.
      int lines = (int) ("<" + String.join(" ", first.cells()) + ">").lines().count();
      List<String> names = ColumnNames.distinct(first.cells().subList(0, usedWidth(rows)));
      return new FileHead(path, dialect, sample.delimiter(), first.line() + lines - 1, names);
    }
    List<String> unnamed = ColumnNames.distinct(Collections.nCopies(first.width(), ""));
    boolean fits = target.size() == first.width();
    return new FileHead(
        path, dialect, sample.delimiter(), skipped, fits ? ColumnNames.of(target) : unnamed);
  }

  CsvFile placing(int[] places) {
    return new CsvFile(path, dialect, delimiter, skippedLines, places);
  }

  /** Describes a file that gave no sample, after reading it to bring out any fault. */
  private static FileHead blank(String path, CsvDialect dialect, int skipped, List<Field> target) {
    char delimiter = Objects.requireNonNullElse(dialect.delimiter(), ',');
    try (CsvRows rows = new CsvRows(path, dialect, delimiter, skipped)) {
      while (rows.next()) {}
    }
    if (target.isEmpty()) {
      throw FileErrors.malformed(path, "it is empty, so it has no columns");
    }
    return new FileHead(path, dialect, delimiter, skipped, ColumnNames.of(target));
  }

  /** Spreadsheets take a first line such as {@code sep=;} as a hint. */
  private static boolean startsWithDelimiterHint(Sample sample) {
    return !sample.rows().isEmpty()
        && DELIMITER_HINT
            .matcher(String.join("" + sample.delimiter(), sample.rows().getFirst().cells()))
            .matches();
  }

  /** Counts the rows above the header. Dropping a row takes evidence that a header follows it. */
  private static int titleRows(String path, Sample sample) {
    List<Sample.Row> rows = sample.rows();
    int count = (int) rows.stream().takeWhile(row -> mayBeTitle(row, sample.width())).count();
    if (count == 0 || count == rows.size()) {
      return count == 0 && startsWithGroupNames(rows) ? 1 : 0;
    }
    Sample.Row header = rows.get(count);
    if (header.cells().stream().map(Look::of).anyMatch(Look::isValue)) {
      return 0;
    }
    List<Sample.Row> body = rows.subList(count + 1, rows.size());
    if (header.line() > rows.get(count - 1).line() + 1
        || IntStream.range(0, header.width()).anyMatch(i -> Look.ofColumn(body, i).isValue())) {
      return count;
    }
    throw FileErrors.malformed(
        path + ", line " + rows.getFirst().line(),
        "%s may be a title or the header; set the option skip = %d if it is a title, or else skip = 0"
            .formatted(ValueParser.quote(rows.getFirst().cells().getFirst()), header.line() - 1));
  }

  /** Merged cells that group the columns leave a row with gaps above a full header. */
  private static boolean startsWithGroupNames(List<Sample.Row> rows) {
    if (rows.size() < 3 || rows.getFirst().cells().stream().filter(String::isBlank).count() < 2) {
      return false;
    }
    List<String> second = rows.get(1).cells();
    List<Sample.Row> body = rows.subList(2, rows.size());
    return second.stream().allMatch(cell -> Look.of(cell) == Look.TEXT)
        && IntStream.range(0, second.size()).anyMatch(i -> Look.ofColumn(body, i).isValue());
  }

  /** A delimiter at the end of every line, the header's too, does not start a column. */
  private static int usedWidth(List<Sample.Row> rows) {
    int width = rows.getFirst().width();
    while (Look.ofColumn(rows, width - 1) == Look.BLANK) {
      width--;
    }
    return width;
  }

  private static boolean mayBeTitle(Sample.Row row, int width) {
    long filled = row.cells().stream().filter(cell -> !cell.isBlank()).count();
    boolean alone = filled == 1 && !row.cells().getFirst().isBlank();
    return width > 1 && (alone || (row.width() < width && filled <= 2));
  }

  /** The first row is a header unless it has values that look like the ones below them. */
  private static boolean isHeader(String path, List<Sample.Row> rows) {
    List<String> first = rows.getFirst().cells();
    List<Sample.Row> body = rows.subList(1, rows.size());
    boolean hasValues = false;
    for (int column = 0; column < first.size(); column++) {
      Look top = Look.of(first.get(column));
      Look below = Look.ofColumn(body, column);
      if (below.isValue() && top != Look.BLANK && top != below) {
        return true;
      }
      hasValues |= top.isValue() && below != Look.TEXT;
    }
    List<String> years = first.stream().filter(YEAR.asMatchPredicate()).toList();
    if (hasValues && years.size() > 1) {
      throw FileErrors.malformed(
          path + ", line " + rows.getFirst().line(),
          ValueParser.quote(years.getFirst())
              + " may be a column's name or a value; set the option header to true or false");
    }
    return !hasValues;
  }

  /** The first row is a header if it has the table's names, or only words where values belong. */
  private static boolean isHeaderFor(List<Field> target, List<String> first) {
    List<String> keys = ColumnNames.of(target).stream().map(ColumnNames::key).toList();
    long named = first.stream().map(ColumnNames::key).filter(keys::contains).count();
    if (named == first.size()) {
      return true;
    }
    if (first.stream().map(Look::of).anyMatch(Look::isValue)) {
      return false;
    }
    return 2 * named >= first.size()
        || IntStream.range(0, Math.min(first.size(), target.size()))
            .anyMatch(i -> isWordInPlaceOf(target.get(i).type(), first.get(i)));
  }

  private static boolean isWordInPlaceOf(DataType type, String cell) {
    return !cell.isBlank()
        && Character.isLetter(cell.strip().codePointAt(0))
        && ValueParser.of(type).parse(cell) == ParseOutcome.INVALID;
  }
}
