package dev.ashlar.engine.write;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.sql.SqlCompiler;
import dev.ashlar.sql.SqlStatement;
import dev.ashlar.storage.catalog.Catalog;
import dev.ashlar.storage.catalog.ForeignKey;
import dev.ashlar.storage.catalog.QualifiedName;
import dev.ashlar.storage.catalog.Table;
import dev.ashlar.storage.catalog.TableDefinition;
import dev.ashlar.storage.catalog.ViewDefinition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What each DROP makes of a catalog. CASCADE takes with it the views that read the dropped thing,
 * and the foreign keys that point to it.
 */
final class Drops {
  private Drops() {}

  static Catalog table(Catalog catalog, SqlStatement.DropTable drop) {
    return drop.ifExists() && !catalog.contains(drop.name())
        ? catalog
        : withoutDependents(catalog.dropTable(drop.name()), drop.name(), drop.cascade());
  }

  static Catalog view(Catalog catalog, SqlStatement.DropView drop) {
    return drop.ifExists() && !catalog.contains(drop.name())
        ? catalog
        : withoutDependents(catalog.dropView(drop.name()), drop.name(), drop.cascade());
  }

  static Catalog schema(Catalog catalog, SqlStatement.DropSchema drop) {
    if (drop.ifExists() && catalog.findSchema(drop.name()).isEmpty()) {
      return catalog;
    }
    Catalog left = catalog;
    if (drop.cascade()) {
      for (QualifiedName name : catalog.tables().keySet()) {
        left =
            name.isIn(drop.name())
                ? table(left, new SqlStatement.DropTable(name, true, true))
                : left;
      }
      for (QualifiedName name : catalog.views().keySet()) {
        left =
            name.isIn(drop.name()) ? view(left, new SqlStatement.DropView(name, true, true)) : left;
      }
    }
    return left.dropSchema(drop.name());
  }

  /** Returns the views that read a table or view, at any depth, the nearest first. */
  static List<ViewDefinition> viewsOver(Catalog catalog, QualifiedName name) {
    Map<ViewDefinition, Set<QualifiedName>> unreached = new LinkedHashMap<>();
    catalog.views().values().forEach(view -> unreached.put(view, SqlCompiler.namesIn(view)));
    List<ViewDefinition> found = new ArrayList<>();
    Deque<QualifiedName> pending = new ArrayDeque<>(List.of(name));
    while (!pending.isEmpty()) {
      QualifiedName read = pending.remove();
      for (Map.Entry<ViewDefinition, Set<QualifiedName>> view : List.copyOf(unreached.entrySet())) {
        if (view.getValue().contains(read)) {
          found.add(view.getKey());
          pending.add(view.getKey().name());
          unreached.remove(view.getKey());
        }
      }
    }
    return found;
  }

  private static Catalog withoutDependents(
      Catalog catalog, QualifiedName dropped, boolean cascade) {
    Catalog left = catalog;
    for (ViewDefinition view : viewsOver(catalog, dropped)) {
      requireCascade(cascade, dropped, "view " + view.name() + " reads it");
      left = left.dropView(view.name());
    }
    Map<QualifiedName, Table> tables = new LinkedHashMap<>();
    for (Table table : left.tables().values()) {
      TableDefinition old = table.definition();
      List<ForeignKey> keys =
          old.foreignKeys().stream().filter(key -> !key.target().equals(dropped)).toList();
      if (keys.size() < old.foreignKeys().size()) {
        requireCascade(cascade, dropped, "table " + table.name() + " references it");
      }
      TableDefinition definition =
          new TableDefinition(old.name(), old.columns(), old.sortOrder(), old.primaryKey(), keys);
      tables.put(table.name(), new Table(definition, table.segments(), table.dictionaries()));
    }
    return Catalog.of(left.schemas(), Collections.unmodifiableMap(tables), left.views());
  }

  private static void requireCascade(boolean cascade, QualifiedName dropped, String why) {
    if (!cascade) {
      throw new AshlarException(
          SqlState.DEPENDENT_OBJECTS,
          "cannot drop " + dropped + ": " + why + "; drop that first, or add CASCADE");
    }
  }
}
