package dev.ashlar.storage.catalog;

import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The name of a table or view. It keeps its spelling, and matches without regard to case. */
public record QualifiedName(String schema, String name) implements Serializable {
  /** The schema that every database has, and that a bare name means. */
  public static final String DEFAULT_SCHEMA = "main";

  public static QualifiedName of(String name) {
    return new QualifiedName(DEFAULT_SCHEMA, name);
  }

  /** Returns the form in which identifiers are compared. */
  public static String fold(String identifier) {
    return identifier.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  public boolean isIn(String otherSchema) {
    return fold(schema).equals(fold(otherSchema));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof QualifiedName that
        && isIn(that.schema)
        && fold(name).equals(fold(that.name));
  }

  @Override
  public int hashCode() {
    return Objects.hash(fold(schema), fold(name));
  }

  @Override
  public String toString() {
    return isIn(DEFAULT_SCHEMA) ? name : schema + "." + name;
  }
}
