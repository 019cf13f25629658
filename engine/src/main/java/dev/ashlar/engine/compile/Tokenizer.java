package dev.ashlar.engine.compile;

/**
 * Finds where SQL's words, symbols, quoted runs and hints start and end, and skips the space and
 * comments between them. An unclosed quote or comment is a token that runs to the end.
 */
public final class Tokenizer {
  private final String text;
  private int start;
  private int end;

  public Tokenizer(String text) {
    this.text = text;
  }

  /** Moves to the next token, and tells whether there is one. */
  public boolean advance() {
    start = skipBlank(end);
    if (start == text.length()) {
      return false;
    }
    char first = text.charAt(start);
    if (first == '\'' || first == '"') {
      end = after(String.valueOf(first), start + 1);
    } else if (text.startsWith("/*", start)) {
      end = after("*/", start + 2);
    } else {
      end = start + 1;
      while (isWordPart(first) && end < text.length() && isWordPart(text.charAt(end))) {
        end++;
      }
    }
    return true;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public boolean isSemicolon() {
    return text.charAt(start) == ';';
  }

  private int skipBlank(int from) {
    int at = from;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f') {
        at++;
      } else if (text.startsWith("--", at)) {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
      } else if (isClosedComment(at)) {
        at = after("*/", at + 2);
      } else {
        break;
      }
    }
    return at;
  }

  private boolean isClosedComment(int at) {
    return text.startsWith("/*", at)
        && !text.startsWith("/*+", at)
        && text.indexOf("*/", at + 2) >= 0;
  }

  private int after(String closer, int from) {
    int at = text.indexOf(closer, from);
    return at < 0 ? text.length() : at + closer.length();
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_';
  }
}
