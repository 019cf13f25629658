package dev.ashlar.sql.text;

/** A piece of SQL text, from {@code start} up to but not including {@code end}. */
public record Token(Kind kind, String text, int start, int end) {
  /** What a token is. */
  public enum Kind {
    /** A keyword, a bare identifier or a run of digits. */
    WORD,
    /** A text literal or a quoted identifier, with its quotes. */
    QUOTED,
    HINT,
    /** One character of an operator or of punctuation. */
    SYMBOL,
    /** A quotation or comment that the text ends inside. */
    UNCLOSED
  }

  /** Tells whether this is the given keyword or symbol, in any case. */
  public boolean is(String word) {
    return text.equalsIgnoreCase(word);
  }
}
