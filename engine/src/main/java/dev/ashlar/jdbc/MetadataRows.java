package dev.ashlar.jdbc;

import dev.ashlar.core.control.Cancellation;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Field;
import dev.ashlar.engine.result.FinishedResult;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one of the result sets that {@link DatabaseMetaData} returns. */
final class MetadataRows {
  private final List<Field> fields = new ArrayList<>();
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** Takes names between spaces. A column is text unless it ends in :int, :short or :boolean. */
  MetadataRows(String columns) {
    for (String column : columns.strip().split("\\s+", -1)) {
      String[] parts = column.split(":", -1);
      DataType type =
          switch (parts[parts.length - 1]) {
            case "int" -> DataType.INTEGER;
            case "short" -> DataType.SMALLINT;
            case "boolean" -> DataType.BOOLEAN;
            default -> DataType.VARCHAR;
          };
      fields.add(new Field(parts[0], type));
    }
  }

  static ResultSet none(String columns) {
    return new MetadataRows(columns).build();
  }

  void add(@Nullable Object... values) {
    List<@Nullable Object> row = new ArrayList<>();
    for (Object value : values) {
      row.add(value instanceof Integer number ? Long.valueOf(number) : value);
    }
    rows.add(row);
  }

  ResultSet build() {
    return new JdbcResultSet(null, FinishedResult.of(fields, rows), 0, new Cancellation());
  }
}
