package dev.ashlar.core.text;

import dev.ashlar.core.type.DataType;

/** Reads the spellings of TRUE and FALSE that PostgreSQL documents. */
final class BooleanParser extends ValueParser {
  /** Each word for FALSE is followed by its opposite. */
  private static final String[] WORDS = {
    "false", "true", "f", "t", "0", "1", "no", "yes", "n", "y", "off", "on"
  };

  BooleanParser() {
    super(DataType.BOOLEAN);
  }

  @Override
  ParseOutcome parseTrimmed(byte[] utf8, int from, int to) {
    for (int i = 0; i < WORDS.length; i++) {
      if (spells(WORDS[i], utf8, from, to)) {
        value = i & 1;
        return ParseOutcome.EXACT;
      }
    }
    return ParseOutcome.INVALID;
  }
}
