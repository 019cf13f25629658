package dev.ashlar.formats.csv;

import dev.ashlar.core.type.Field;
import java.io.Serializable;

/** A column, and how its file writes its values. */
record CsvColumn(Field field, Spelling spelling) implements Serializable {}
