package dev.ashlar.engine;

/** The kind of result that a caller can take. A statement of the other kind is not run. */
public enum Expected {
  ANYTHING,
  ROWS,
  NO_ROWS
}
