package dev.ashlar.storage.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Field;
import dev.ashlar.core.type.TypeKind;
import dev.ashlar.storage.catalog.Catalog;
import dev.ashlar.storage.catalog.ColumnDefinition;
import dev.ashlar.storage.catalog.ForeignKey;
import dev.ashlar.storage.catalog.QualifiedName;
import dev.ashlar.storage.catalog.SortKey;
import dev.ashlar.storage.catalog.Table;
import dev.ashlar.storage.catalog.TableDefinition;
import dev.ashlar.storage.catalog.ViewDefinition;
import dev.ashlar.storage.encoding.ByteSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads a catalog as {@link Manifest} lays it out. */
record CatalogReader(ByteSource in) {
  Catalog catalog() {
    return Catalog.of(
        list(this::string),
        byName(list(this::table), Table::name),
        byName(list(this::view), ViewDefinition::name));
  }

  private Table table() {
    TableDefinition definition =
        new TableDefinition(
            name(),
            list(() -> new ColumnDefinition(string(), type(), flag())),
            list(() -> new SortKey(in.getInt(), flag(), flag())),
            list(in::getInt),
            list(() -> new ForeignKey(list(in::getInt), name(), list(this::string))));
    return new Table(
        definition,
        list(() -> new Table.SegmentEntry(in.getLong(), in.getInt())),
        list(() -> list(in::getLong)));
  }

  private ViewDefinition view() {
    return new ViewDefinition(name(), list(() -> new Field(string(), type())), string());
  }

  private DataType type() {
    return new DataType(TypeKind.valueOf(string()), in.getInt(), in.getInt());
  }

  private QualifiedName name() {
    return new QualifiedName(string(), string());
  }

  private boolean flag() {
    return in.getByte() != 0;
  }

  private String string() {
    return new String(in.getBytes(in.getInt()), UTF_8);
  }

  private <T> List<T> list(Supplier<T> readItem) {
    List<T> items = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      items.add(readItem.get());
    }
    return List.copyOf(items);
  }

  private static <T> Map<QualifiedName, T> byName(List<T> items, Function<T, QualifiedName> name) {
    Map<QualifiedName, T> map = new LinkedHashMap<>();
    items.forEach(item -> map.put(name.apply(item), item));
    return Collections.unmodifiableMap(map);
  }
}
