package dev.ashlar.sql.normalize;

import dev.ashlar.storage.catalog.QualifiedName;
import java.util.Set;

/**
 * Calcite needs a query's columns to have distinct names, so repeats get a mark that no user sees.
 */
public final class ColumnNames {
  private static final char MARK = '\0';

  private ColumnNames() {}

  /** Returns {@code name}, marked if it is among {@code taken}, to which it is added. */
  public static String distinct(String name, Set<String> taken) {
    String candidate = name;
    while (!taken.add(QualifiedName.fold(candidate))) {
      candidate += MARK;
    }
    return candidate;
  }

  public static String visible(String name) {
    int mark = name.indexOf(MARK);
    return mark < 0 ? name : name.substring(0, mark);
  }
}
