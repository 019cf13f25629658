package dev.ashlar.formats.csv;

import dev.ashlar.api.error.AshlarException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The first rows of a file that are not blank, as one delimiter splits them.
 *
 * @param width the commonest number of cells above one, or one if most rows have no delimiter
 */
record Sample(char delimiter, List<Row> rows, int width) {
  private static final int MAX_ROWS = 200;

  /** In order of preference. A comma is last, as it also turns up inside numbers and names. */
  private static final String DELIMITERS = "\t;|,";

  record Row(int line, List<String> cells) {
    int width() {
      return cells.size();
    }
  }

  /** Splits with the user's delimiter, or else with the one that gives the most even rows. */
  static Sample of(String path, CsvDialect dialect, int skippedLines) {
    if (dialect.delimiter() != null) {
      return split(path, dialect, dialect.delimiter(), skippedLines);
    }
    Comparator<Sample> evenness = Comparator.comparingLong(Sample::evenRows);
    return DELIMITERS
        .chars()
        .filter(delimiter -> delimiter != dialect.quote())
        .mapToObj(delimiter -> split(path, dialect, (char) delimiter, skippedLines))
        .filter(sample -> sample.width > 1 || sample.delimiter == ',')
        .reduce((best, next) -> evenness.compare(next, best) > 0 ? next : best)
        .orElseThrow();
  }

  private static Sample split(String path, CsvDialect dialect, char delimiter, int skippedLines) {
    List<Row> rows = new ArrayList<>();
    try (CsvRows records = new CsvRows(path, dialect, delimiter, skippedLines)) {
      while (rows.size() < MAX_ROWS && records.next()) {
        List<String> cells =
            IntStream.range(0, records.width()).mapToObj(i -> records.cell(i).text()).toList();
        if (!cells.stream().allMatch(String::isBlank)) {
          rows.add(new Row(Math.toIntExact(records.line()), cells));
        }
      }
    } catch (AshlarException _) {
      // A wrong delimiter makes good quotes look bad. The full read reports a real fault.
    }
    return new Sample(delimiter, rows, commonestWidth(rows));
  }

  private long evenRows() {
    return width == 1 ? 0 : rows.stream().filter(row -> row.width() == width).count();
  }

  private static int commonestWidth(List<Row> rows) {
    List<Integer> widths = rows.stream().map(Row::width).dropWhile(width -> width == 1).toList();
    int commonest = 1;
    int most = 0;
    for (int width : new LinkedHashSet<>(widths)) {
      int count = Collections.frequency(widths, width);
      if (count > most) {
        commonest = width;
        most = count;
      }
    }
    if (!rows.isEmpty() && rows.getFirst().width() > 1) {
      return commonest == 1 ? rows.getFirst().width() : commonest;
    }
    return most > 1 ? commonest : 1;
  }
}
