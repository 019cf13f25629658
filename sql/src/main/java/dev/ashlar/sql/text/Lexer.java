package dev.ashlar.sql.text;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts text into tokens, dropping white space and comments other than hints. It never fails. */
public final class Lexer {
  private final String text;
  private int position;

  public Lexer(String text) {
    this.text = text;
  }

  /** Returns the next token, or null at the end. */
  public @Nullable Token next() {
    while (position < text.length()) {
      int start = position;
      Token.Kind kind = advance();
      if (kind != null) {
        return new Token(kind, text.substring(start, position), start, position);
      }
    }
    return null;
  }

  /** Moves past one token, or past something that does not count and then returns null. */
  private Token.@Nullable Kind advance() {
    char first = text.charAt(position);
    if (Character.isWhitespace(first)) {
      position++;
      return null;
    }
    if (first == '\'' || first == '"') {
      return quotation(first, false);
    }
    if (text.regionMatches(true, position, "e'", 0, 2)) {
      position++;
      return quotation('\'', true);
    }
    if (text.startsWith("--", position)) {
      skipWhile(c -> c != '\n' && c != '\r');
      return null;
    }
    if (text.startsWith("/*", position)) {
      return blockComment();
    }
    if (isWordPart(first)) {
      skipWhile(Lexer::isWordPart);
      if (Character.isDigit(first) && atSignedExponent()) {
        position++;
        skipWhile(Character::isDigit);
      }
      return Token.Kind.WORD;
    }
    position++;
    return Token.Kind.SYMBOL;
  }

  private Token.Kind quotation(char quote, boolean backslashEscapes) {
    position++;
    while (position < text.length()) {
      char c = text.charAt(position++);
      boolean more = position < text.length();
      if (more && (c == quote ? text.charAt(position) == quote : backslashEscapes && c == '\\')) {
        position++;
      } else if (c == quote) {
        return Token.Kind.QUOTED;
      }
    }
    return Token.Kind.UNCLOSED;
  }

  private Token.@Nullable Kind blockComment() {
    boolean hint = text.startsWith("/*+", position);
    int close = text.indexOf("*/", position + 2);
    if (close < 0) {
      position = text.length();
      return Token.Kind.UNCLOSED;
    }
    position = close + 2;
    return hint ? Token.Kind.HINT : null;
  }

  private boolean atSignedExponent() {
    return position + 1 < text.length()
        && Character.toLowerCase(text.charAt(position - 1)) == 'e'
        && (text.charAt(position) == '+' || text.charAt(position) == '-')
        && Character.isDigit(text.charAt(position + 1));
  }

  private void skipWhile(IntPredicate test) {
    while (position < text.length() && test.test(text.charAt(position))) {
      position++;
    }
  }

  private static boolean isWordPart(int c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$' || c > 127;
  }
}
