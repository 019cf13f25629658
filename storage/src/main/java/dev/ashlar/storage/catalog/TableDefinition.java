package dev.ashlar.storage.catalog;

import dev.ashlar.core.type.DataType;
import java.util.List;

/**
 * A table's shape.
 *
 * @param sortOrder the order within the rows of each load; empty to keep them as they arrive
 * @param primaryKey column positions; empty where there is no key
 */
public record TableDefinition(
    QualifiedName name,
    List<ColumnDefinition> columns,
    List<SortKey> sortOrder,
    List<Integer> primaryKey,
    List<ForeignKey> foreignKeys) {
  public List<DataType> types() {
    return columns.stream().map(ColumnDefinition::type).toList();
  }
}
