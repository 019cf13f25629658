package dev.ashlar.sql;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.type.Field;
import dev.ashlar.sql.text.Suggestion;
import dev.ashlar.sql.text.Tokens;
import dev.ashlar.storage.catalog.Catalog;
import dev.ashlar.storage.catalog.QualifiedName;
import dev.ashlar.storage.catalog.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the names of tables and columns, and finds them or suggests what was meant. */
final class CatalogNames {
  private CatalogNames() {}

  /** Reads {@code [schema.]name}, with the schema spelt as it was declared if it exists. */
  static QualifiedName read(Tokens tokens, Catalog catalog) {
    String first = tokens.name("a name");
    return tokens.accept(".")
        ? new QualifiedName(catalog.findSchema(first).orElse(first), tokens.name("a name"))
        : QualifiedName.of(first);
  }

  static TableDefinition readTable(Tokens tokens, Catalog catalog) {
    return tokens.placing(tokens.position(), () -> table(catalog, read(tokens, catalog)));
  }

  static TableDefinition table(Catalog catalog, QualifiedName name) {
    if (catalog.contains(name)) {
      return catalog.table(name).definition();
    }
    List<QualifiedName> known =
        Stream.concat(catalog.tables().keySet().stream(), catalog.views().keySet().stream())
            .toList();
    String suggestion =
        known.stream()
            .filter(other -> other.name().equalsIgnoreCase(name.name()))
            .findFirst()
            .map(other -> "; did you mean " + other + "?")
            .orElseGet(() ->
                Suggestion.of(
                    name.toString(), known.stream().map(QualifiedName::toString).toList()));
    throw new AshlarException(
        SqlState.UNDEFINED_TABLE, "table " + name + " does not exist" + suggestion);
  }

  static List<Field> fields(TableDefinition table) {
    return table.columns().stream().map(column -> new Field(column.name(), column.type())).toList();
  }

  /** Reads {@code (name, ...)}, and returns the index of each name's token. */
  static List<Integer> readColumnList(Tokens tokens) {
    return tokens.list(() -> readColumn(tokens));
  }

  static int readColumn(Tokens tokens) {
    tokens.name("a column's name");
    return tokens.position() - 1;
  }

  /** Returns the positions among {@code fields} of the columns that some tokens name, once each. */
  static List<Integer> positions(Tokens tokens, List<Integer> names, List<Field> fields) {
    List<String> known = fields.stream().map(Field::name).toList();
    List<String> folded = known.stream().map(QualifiedName::fold).toList();
    List<Integer> positions = new ArrayList<>();
    for (int token : names) {
      String name = tokens.get(token).value();
      int position = folded.indexOf(QualifiedName.fold(name));
      if (position < 0) {
        throw tokens.error(
            token,
            SqlState.UNDEFINED_COLUMN,
            "column " + name + " does not exist" + Suggestion.of(name, known));
      }
      if (positions.contains(position)) {
        throw tokens.error(token, SqlState.DUPLICATE_COLUMN, "column " + name + " is listed twice");
      }
      positions.add(position);
    }
    return List.copyOf(positions);
  }
}
