package dev.ashlar.engine.result;

import static java.util.Objects.requireNonNull;

import dev.ashlar.api.RowBatch;
import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.text.ValueFormatter;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Field;
import dev.ashlar.core.type.TypeKind;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.Boxed;
import dev.ashlar.core.vector.DoubleVector;
import dev.ashlar.core.vector.LongVector;
import dev.ashlar.core.vector.Vector;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch as the caller sees it. */
final class ResultBatch implements RowBatch {
  private final List<Field> fields;
  private final Vector[] vectors;
  private final int size;

  ResultBatch(List<Field> fields, Batch batch) {
    this.fields = fields;
    this.vectors = batch.columns().toArray(new Vector[0]);
    this.size = batch.size();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isNull(int column, int row) {
    if (column < 0 || column >= vectors.length || row < 0 || row >= size) {
      throw new AshlarException(
          SqlState.INVALID_ARGUMENT,
          "there is no column %d, row %d in a batch of %d columns and %d rows"
              .formatted(column, row, vectors.length, size));
    }
    return vectors[column].isNull(row);
  }

  @Override
  public boolean getBoolean(int column, int row) {
    boolean isNull = isNull(column, row);
    require(type(column).kind() == TypeKind.BOOLEAN, column, "getBoolean");
    return !isNull && longAt(column, row) != 0;
  }

  @Override
  public long getLong(int column, int row) {
    boolean isNull = isNull(column, row);
    TypeKind kind = type(column).kind();
    require(
        vectors[column] instanceof LongVector
            && kind != TypeKind.DECIMAL
            && kind != TypeKind.BOOLEAN,
        column,
        "getLong");
    return isNull ? 0 : longAt(column, row);
  }

  @Override
  public double getDouble(int column, int row) {
    boolean isNull = isNull(column, row);
    DataType type = type(column);
    require(type.isNumeric(), column, "getDouble");
    if (isNull) {
      return 0;
    }
    if (vectors[column] instanceof DoubleVector doubles) {
      return doubles.values()[row];
    }
    return type.isInteger()
        ? (double) longAt(column, row)
        : ((BigDecimal) requireNonNull(getObject(column, row))).doubleValue();
  }

  @Override
  public @Nullable Object getObject(int column, int row) {
    return isNull(column, row) ? null : Boxed.get(vectors[column], type(column), row);
  }

  @Override
  public @Nullable String getText(int column, int row) {
    return isNull(column, row) ? null : ValueFormatter.format(vectors[column], type(column), row);
  }

  private DataType type(int column) {
    return fields.get(column).type();
  }

  private long longAt(int column, int row) {
    return ((LongVector) vectors[column]).values()[row];
  }

  private void require(boolean suitable, int column, String getter) {
    if (!suitable) {
      throw new AshlarException(
          SqlState.TYPE_MISMATCH,
          "column %s is %s, which %s does not read; use getObject"
              .formatted(fields.get(column).name(), type(column), getter));
    }
  }
}
