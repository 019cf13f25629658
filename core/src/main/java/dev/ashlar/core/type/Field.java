package dev.ashlar.core.type;

import java.io.Serializable;

/** A named, typed column of a result or a file. */
public record Field(String name, DataType type) implements Serializable {}
