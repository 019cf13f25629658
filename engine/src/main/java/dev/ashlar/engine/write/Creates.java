package dev.ashlar.engine.write;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.type.Field;
import dev.ashlar.engine.compile.PlanCache;
import dev.ashlar.sql.SqlStatement;
import dev.ashlar.storage.catalog.Catalog;
import dev.ashlar.storage.catalog.ColumnDefinition;
import dev.ashlar.storage.catalog.ForeignKey;
import dev.ashlar.storage.catalog.QualifiedName;
import dev.ashlar.storage.catalog.Table;
import dev.ashlar.storage.catalog.TableDefinition;
import dev.ashlar.storage.catalog.ViewDefinition;
import java.util.ArrayList;
import java.util.List;

/** What each CREATE makes of a catalog. */
final class Creates {
  private Creates() {}

  static Catalog schema(Catalog catalog, SqlStatement.CreateSchema create) {
    return create.ifNotExists() && catalog.findSchema(create.name()).isPresent()
        ? catalog
        : catalog.createSchema(create.name());
  }

  static Catalog table(Catalog catalog, SqlStatement.CreateTable create) {
    TableDefinition table = withRequiredKey(create.definition());
    QualifiedName name = table.name();
    if (create.onConflict() != SqlStatement.OnConflict.REPLACE || !catalog.contains(name)) {
      return catalog.createTable(table);
    }
    Catalog replaced = catalog.dropTable(name).createTable(table);
    requireReferencesHold(replaced, table);
    requireViewsHold(catalog, replaced, name);
    return replaced;
  }

  static Catalog view(Catalog catalog, SqlStatement.CreateView create) {
    QualifiedName name = create.definition().name();
    if (create.onConflict() == SqlStatement.OnConflict.FAIL || !catalog.contains(name)) {
      return catalog.createView(create.definition());
    }
    if (create.onConflict() == SqlStatement.OnConflict.SKIP) {
      return catalog;
    }
    Catalog replaced = catalog.dropView(name).createView(create.definition());
    if (create.reads().contains(name)) {
      throw new AshlarException(SqlState.INVALID_STATEMENT, "view " + name + " would read itself");
    }
    requireViewsHold(catalog, replaced, name);
    return replaced;
  }

  private static TableDefinition withRequiredKey(TableDefinition table) {
    List<ColumnDefinition> columns = new ArrayList<>(table.columns());
    for (int key : table.primaryKey()) {
      columns.set(
          key, new ColumnDefinition(columns.get(key).name(), columns.get(key).type(), false));
    }
    return new TableDefinition(
        table.name(),
        List.copyOf(columns),
        table.sortOrder(),
        table.primaryKey(),
        table.foreignKeys());
  }

  private static void requireReferencesHold(Catalog catalog, TableDefinition target) {
    List<String> columns =
        target.columns().stream().map(c -> QualifiedName.fold(c.name())).toList();
    for (Table table : catalog.tables().values()) {
      for (ForeignKey key : table.definition().foreignKeys()) {
        if (key.target().equals(target.name())
            && !key.targetColumns().stream().map(QualifiedName::fold).allMatch(columns::contains)) {
          throw cannotReplace(
              target.name(), "table " + table.name() + " references a column that it would lose");
        }
      }
    }
  }

  /** Requires every view over a replaced table or view to give the columns that it gave. */
  private static void requireViewsHold(Catalog before, Catalog after, QualifiedName replaced) {
    for (ViewDefinition view : Drops.viewsOver(before, replaced)) {
      List<Field> fields = fieldsOf(view, before);
      List<Field> newFields;
      try {
        newFields = fieldsOf(view, after);
      } catch (AshlarException e) {
        throw cannotReplace(replaced, "view " + view.name() + " would fail (" + e.reason() + ")");
      }
      if (!newFields.equals(fields)) {
        throw cannotReplace(replaced, "the columns of view " + view.name() + " would change");
      }
    }
  }

  private static List<Field> fieldsOf(ViewDefinition view, Catalog catalog) {
    return PlanCache.compileOnce(view.query(), catalog).query().orElseThrow().fields().stream()
        .map(field -> new Field(QualifiedName.fold(field.name()), field.type()))
        .toList();
  }

  private static AshlarException cannotReplace(QualifiedName name, String why) {
    return new AshlarException(
        SqlState.DEPENDENT_OBJECTS, "cannot replace " + name + ": " + why + "; drop that first");
  }
}
