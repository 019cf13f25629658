package dev.ashlar.formats.csv;

import dev.ashlar.formats.file.FileErrors;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * Where the rows are in one file.
 *
 * @param skippedLines the lines before the first row, with the header
 * @param places for each column of the table, its place in a row
 */
record CsvFile(String path, CsvDialect dialect, char delimiter, int skippedLines, int[] places)
    implements Serializable {
  CsvRows open() {
    return new CsvRows(path, dialect, delimiter, skippedLines);
  }

  /** Moves past empty lines to a row that has every column, and tells whether there is one. */
  boolean nextRow(CsvRows rows, boolean keepEmptyRows) {
    while (rows.next()) {
      if (rows.width() == places.length && (keepEmptyRows || !rows.isOnlyDelimiters())) {
        return true;
      }
      if (!isBlankFrom(rows, 0)) {
        if (rows.width() > places.length && isBlankFrom(rows, places.length)) {
          return true;
        }
        throw FileErrors.malformed(
            rows.place() + ", column " + (Math.min(rows.width(), places.length) + 1),
            "expected %d fields separated by %s, but found %d; mend the row, or set the option delimiter or skip"
                .formatted(
                    places.length,
                    delimiter == '\t' ? "tabs" : "'" + delimiter + "'",
                    rows.width()));
      }
    }
    return false;
  }

  /** Names a cell of the current row, for a message. */
  String place(CsvRows rows, int column, String name) {
    return rows.place() + ", column " + (places[column] + 1) + " (" + name + ")";
  }

  private static boolean isBlankFrom(CsvRows rows, int from) {
    return IntStream.range(from, rows.width()).allMatch(i -> rows.cell(i).isBlank());
  }
}
