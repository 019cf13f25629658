package dev.ashlar.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ashlar.core.control.Cancellation;
import dev.ashlar.core.control.Progress;
import dev.ashlar.core.source.BatchReader;
import dev.ashlar.core.text.ParseOutcome;
import dev.ashlar.core.text.ValueParser;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.TextBuilder;
import dev.ashlar.core.vector.VectorBuilder;
import dev.ashlar.formats.file.FileErrors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses some columns of CSV files into batches. A value that does not fit exactly is an error. */
final class CsvBatchReader implements BatchReader {
  private record Output(int index, CsvColumn column, ValueParser parser, VectorBuilder values) {}

  private record Input(CsvFile file, CsvRows rows, byte[] nullText) {}

  private final List<CsvFile> files;
  private final List<Output> outputs = new ArrayList<>();
  private final boolean keepEmptyRows;
  private final Cancellation cancellation;
  private final Progress progress;
  private @Nullable Input input;

  CsvBatchReader(
      List<CsvFile> files,
      List<CsvColumn> columns,
      List<Integer> wanted,
      boolean keepEmptyRows,
      Cancellation cancellation,
      Progress progress) {
    this.keepEmptyRows = keepEmptyRows;
    this.files = files;
    this.cancellation = cancellation;
    this.progress = progress;
    for (int index : wanted) {
      CsvColumn column = columns.get(index);
      DataType type = column.field().type();
      outputs.add(new Output(index, column, ValueParser.of(type), VectorBuilder.of(type.layout())));
    }
  }

  @Override
  public void start(int morsel) {
    close();
    CsvFile file = files.get(morsel);
    input = new Input(file, file.open(), file.dialect().nullText().getBytes(UTF_8));
  }

  @Override
  public @Nullable Batch next() {
    cancellation.check();
    Input from = input;
    if (from == null) {
      return null;
    }
    outputs.forEach(output -> output.values.clear());
    int size = 0;
    while (size < Batch.MAX_ROWS && from.file.nextRow(from.rows, keepEmptyRows)) {
      for (Output output : outputs) {
        append(from, output);
      }
      size++;
    }
    if (size < Batch.MAX_ROWS) {
      close();
    }
    progress.advance(size);
    return size == 0
        ? null
        : new Batch(outputs.stream().map(output -> output.values.build()).toList(), size);
  }

  @Override
  public void close() {
    if (input != null) {
      input.rows.close();
      input = null;
    }
  }

  private static void append(Input from, Output to) {
    Cell cell = from.rows.cell(from.file.places()[to.index]);
    if (cell.isNull(from.nullText) || (!(to.values instanceof TextBuilder) && cell.isBlank())) {
      to.values.appendNull();
      return;
    }
    ParseOutcome outcome = to.column.spelling().parse(cell, to.parser);
    if (outcome != ParseOutcome.EXACT) {
      throw FileErrors.placed(
          from.file.place(from.rows, to.index, to.column.field().name()),
          to.parser.failure(outcome, cell.text()));
    }
    to.parser.appendTo(to.values);
  }
}
