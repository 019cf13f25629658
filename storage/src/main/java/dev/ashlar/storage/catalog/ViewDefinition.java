package dev.ashlar.storage.catalog;

import dev.ashlar.core.type.Field;
import java.util.List;

/** A named query, kept as its text, with the columns it had when it was created. */
public record ViewDefinition(QualifiedName name, List<Field> fields, String query) {}
