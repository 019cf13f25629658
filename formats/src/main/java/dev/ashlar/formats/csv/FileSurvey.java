package dev.ashlar.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ashlar.core.control.Cancellation;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.vector.Batch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads all of a file's rows to decide its columns, so that a late value is never a surprise. */
final class FileSurvey {
  private final List<ColumnSurvey> columns = new ArrayList<>();
  private final Cancellation cancellation;
  private boolean commaDelimited = true;
  private long rowCount;

  FileSurvey(
      List<String> names,
      List<Optional<DataType>> declared,
      TypeOptions options,
      Cancellation cancellation) {
    this.cancellation = cancellation;
    for (int i = 0; i < names.size(); i++) {
      columns.add(new ColumnSurvey(names.get(i), declared.get(i).orElse(null), options));
    }
  }

  void read(CsvFile file) {
    commaDelimited &= file.delimiter() == ',';
    byte[] nullText = file.dialect().nullText().getBytes(UTF_8);
    try (CsvRows rows = file.open()) {
      List<Supplier<String>> places = new ArrayList<>();
      for (ColumnSurvey column : columns) {
        int index = places.size();
        places.add(() -> file.place(rows, index, column.name()));
      }
      while (file.nextRow(rows, false)) {
        if (rowCount++ % Batch.MAX_ROWS == 0) {
          cancellation.check();
        }
        for (int i = 0; i < columns.size(); i++) {
          Cell cell = rows.cell(file.places()[i]);
          if (!cell.isBlank() && !cell.isNull(nullText)) {
            columns.get(i).add(cell, places.get(i));
          }
        }
      }
    }
  }

  long rowCount() {
    return rowCount;
  }

  List<CsvColumn> decide() {
    Set<Spelling> proven = new HashSet<>();
    for (ColumnSurvey column : columns) {
      column.numbers().proof().ifPresent(proven::add);
      column.dates().proof().ifPresent(proven::add);
    }
    return columns.stream().map(column -> column.decide(proven, commaDelimited)).toList();
  }
}
