package dev.ashlar.formats.csv;

import dev.ashlar.core.text.ParseOutcome;
import dev.ashlar.core.text.ValueParser;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One way of writing numbers, or dates and times. */
interface Spelling extends Serializable {
  /** Takes only what {@link ValueParser} does. */
  Spelling STANDARD = cell -> cell;

  /**
   * Rewrites a cell as {@link ValueParser} expects it, or returns null if it is spelled otherwise.
   */
  @Nullable Cell standardize(Cell cell);

  default ParseOutcome parse(Cell cell, ValueParser parser) {
    Cell standard = standardize(cell);
    return standard == null ? ParseOutcome.INVALID : standard.parseWith(parser);
  }
}
