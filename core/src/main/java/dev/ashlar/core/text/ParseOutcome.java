package dev.ashlar.core.text;

/** What came of reading a text as a value. */
public enum ParseOutcome {
  EXACT,
  /**
   * The text says more than the type holds. Extra digits were rounded half away from zero, or a
   * DATE lost its time of day. A cast takes this value, and a file reader refuses it.
   */
  ROUNDED,
  INVALID,
  OUT_OF_RANGE;

  public boolean hasValue() {
    return this == EXACT || this == ROUNDED;
  }
}
