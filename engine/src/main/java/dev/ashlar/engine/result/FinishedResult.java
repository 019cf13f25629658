package dev.ashlar.engine.result;

import dev.ashlar.api.Column;
import dev.ashlar.api.Result;
import dev.ashlar.api.RowBatch;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Field;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.Boxed;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.core.vector.VectorBuilder;
import dev.ashlar.engine.value.Columns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of a statement that has already done all its work. */
public final class FinishedResult implements Result {
  /** What {@link #rowsWritten} gives for a statement that writes no rows. */
  public static final long NO_COUNT = -1;

  private final List<Field> fields;
  private final long rowsWritten;
  private @Nullable Batch rows;

  private FinishedResult(List<Field> fields, @Nullable Batch rows, long rowsWritten) {
    this.fields = fields;
    this.rows = rows;
    this.rowsWritten = rowsWritten;
  }

  public static Result ofCount(long rowsWritten) {
    return new FinishedResult(List.of(), null, rowsWritten);
  }

  /** Takes values in their {@link Boxed} form. */
  public static Result of(
      List<Field> fields, List<? extends List<? extends @Nullable Object>> rows) {
    List<Vector> vectors = new ArrayList<>();
    for (int column = 0; column < fields.size(); column++) {
      DataType type = fields.get(column).type();
      VectorBuilder builder = VectorBuilder.of(type.layout());
      for (List<? extends @Nullable Object> row : rows) {
        Boxed.append(builder, type, row.get(column));
      }
      vectors.add(builder.build());
    }
    return new FinishedResult(
        fields, rows.isEmpty() ? null : new Batch(vectors, rows.size()), NO_COUNT);
  }

  @Override
  public List<Column> columns() {
    return Columns.of(fields);
  }

  @Override
  public long rowsWritten() {
    return rowsWritten;
  }

  @Override
  public @Nullable RowBatch next() {
    Batch all = rows;
    rows = null;
    return all == null ? null : new ResultBatch(fields, all);
  }

  @Override
  public void close() {
    rows = null;
  }
}
