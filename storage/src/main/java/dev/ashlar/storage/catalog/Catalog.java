package dev.ashlar.storage.catalog;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.type.Field;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Everything in a database at one moment. A change returns a new catalog, or fails with the reason.
 *
 * @param schemaVersion stays the same across changes to rows, and differs after any other change;
 *     it is unique in the process, so that a plan cached under it cannot meet another schema
 */
public record Catalog(
    long schemaVersion,
    List<String> schemas,
    Map<QualifiedName, Table> tables,
    Map<QualifiedName, ViewDefinition> views) {
  private static final AtomicLong VERSIONS = new AtomicLong();

  public static Catalog empty() {
    return of(List.of(QualifiedName.DEFAULT_SCHEMA), Map.of(), Map.of());
  }

  public static Catalog of(
      List<String> schemas,
      Map<QualifiedName, Table> tables,
      Map<QualifiedName, ViewDefinition> views) {
    return new Catalog(VERSIONS.incrementAndGet(), schemas, tables, views);
  }

  /** Returns a schema's name as it was declared. */
  public Optional<String> findSchema(String name) {
    String folded = QualifiedName.fold(name);
    return schemas.stream().filter(s -> QualifiedName.fold(s).equals(folded)).findFirst();
  }

  /** Tells whether a table or a view has this name. */
  public boolean contains(QualifiedName name) {
    return tables.containsKey(name) || views.containsKey(name);
  }

  public Table table(QualifiedName name) {
    Table table = tables.get(name);
    if (table == null) {
      throw missing("table", name);
    }
    return table;
  }

  public Catalog createSchema(String name) {
    if (findSchema(name).isPresent()) {
      throw new AshlarException(SqlState.DUPLICATE_SCHEMA, "schema " + name + " already exists");
    }
    return of(Stream.concat(schemas.stream(), Stream.of(name)).toList(), tables, views);
  }

  /** Drops a schema that holds nothing. */
  public Catalog dropSchema(String name) {
    String declared = schema(name);
    if (declared.equals(QualifiedName.DEFAULT_SCHEMA)) {
      throw new AshlarException(
          SqlState.DEPENDENT_OBJECTS,
          "schema " + declared + " is the default and cannot be dropped");
    }
    for (Set<QualifiedName> names : List.of(tables.keySet(), views.keySet())) {
      for (QualifiedName held : names) {
        if (held.isIn(name)) {
          throw new AshlarException(
              SqlState.DEPENDENT_OBJECTS,
              "schema " + declared + " still holds " + held + "; drop that first, or add CASCADE");
        }
      }
    }
    return of(schemas.stream().filter(s -> !s.equals(declared)).toList(), tables, views);
  }

  public Catalog createTable(TableDefinition definition) {
    requireFree(definition.name());
    requireDistinct(definition.columns().stream().map(ColumnDefinition::name).toList());
    return of(schemas, with(tables, definition.name(), Table.empty(definition)), views);
  }

  public Catalog dropTable(QualifiedName name) {
    return of(schemas, without(tables, table(name).name()), views);
  }

  /** Replaces the files of a table, whose definition stays the same. */
  public Catalog withRows(Table table) {
    return new Catalog(schemaVersion, schemas, with(tables, table.name(), table), views);
  }

  public Catalog createView(ViewDefinition view) {
    requireFree(view.name());
    requireDistinct(view.fields().stream().map(Field::name).toList());
    return of(schemas, tables, with(views, view.name(), view));
  }

  public Catalog dropView(QualifiedName name) {
    if (!views.containsKey(name)) {
      throw missing("view", name);
    }
    return of(schemas, tables, without(views, name));
  }

  private String schema(String name) {
    return findSchema(name)
        .orElseThrow(() ->
            new AshlarException(SqlState.UNDEFINED_SCHEMA, "schema " + name + " does not exist"));
  }

  private void requireFree(QualifiedName name) {
    String schema = schema(name.schema());
    if (contains(name)) {
      String kind = tables.containsKey(name) ? "table" : "view";
      throw new AshlarException(
          SqlState.DUPLICATE_TABLE,
          kind + " " + new QualifiedName(schema, name.name()) + " already exists");
    }
  }

  private AshlarException missing(String kind, QualifiedName name) {
    return contains(name)
        ? new AshlarException(SqlState.WRONG_OBJECT_TYPE, name + " is not a " + kind)
        : new AshlarException(SqlState.UNDEFINED_TABLE, kind + " " + name + " does not exist");
  }

  private static void requireDistinct(List<String> columns) {
    Set<String> seen = new HashSet<>();
    for (String column : columns) {
      if (!seen.add(QualifiedName.fold(column))) {
        throw new AshlarException(
            SqlState.DUPLICATE_COLUMN, "two columns are named " + column + "; rename one");
      }
    }
  }

  private static <T> Map<QualifiedName, T> with(
      Map<QualifiedName, T> map, QualifiedName name, T value) {
    Map<QualifiedName, T> changed = new LinkedHashMap<>(map);
    changed.put(name, value);
    return Collections.unmodifiableMap(changed);
  }

  private static <T> Map<QualifiedName, T> without(Map<QualifiedName, T> map, QualifiedName name) {
    Map<QualifiedName, T> changed = new LinkedHashMap<>(map);
    changed.remove(name);
    return Collections.unmodifiableMap(changed);
  }
}
