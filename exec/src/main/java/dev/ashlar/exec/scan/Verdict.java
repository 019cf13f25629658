package dev.ashlar.exec.scan;

/** What a zone map says about a condition on a block. */
public enum Verdict {
  /** No row passes. */
  NONE,
  /** Every row passes. */
  ALL,
  /** The encoded values can be tested as they are. */
  TEST_ENCODED,
  /** The rows must be decoded, and the condition evaluated. */
  EVALUATE
}
