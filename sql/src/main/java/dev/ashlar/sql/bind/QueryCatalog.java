package dev.ashlar.sql.bind;

import dev.ashlar.sql.operator.Types;
import dev.ashlar.storage.catalog.QualifiedName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.sql.validate.SqlNameMatchers;

/** The catalog that Calcite sees, which holds just the relations that one query names. */
public final class QueryCatalog {
  /** The schema of files and VALUES lists, under a name that nobody types. */
  private static final String UNNAMED = "\0";

  private final CalciteSchema root = CalciteSchema.createRootSchema(false, false);
  private final Set<String> columnNames = new HashSet<>();
  private int unnamed;

  /** Adds a relation, and returns its path. */
  public List<String> add(QualifiedName name, Relation relation) {
    CalciteSchema schema = root.getSubSchema(name.schema(), false);
    if (schema == null) {
      schema = root.add(name.schema(), new AbstractSchema());
    }
    schema.add(name.name(), relation);
    relation.fields().forEach(field -> columnNames.add(field.name()));
    return List.of(name.schema(), name.name());
  }

  public List<String> addUnnamed(Relation relation) {
    return add(new QualifiedName(UNNAMED, UNNAMED + unnamed++), relation);
  }

  Set<String> columnNames() {
    return columnNames;
  }

  CalciteCatalogReader reader() {
    return new CalciteCatalogReader(
        root, SqlNameMatchers.withCaseSensitive(false), List.of(List.of()), Types.FACTORY, null) {};
  }
}
