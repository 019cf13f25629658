package dev.ashlar.sql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts text into tokens, dropping white space and comments other than hints. It never fails. */
final class Lexer {
  private static final List<String> PAIRS = List.of("<=", ">=", "<>", "!=", "||", "::", ":=", "=>");

  private final String text;
  private int position;

  private Lexer(String text) {
    this.text = text;
  }

  static List<Token> tokens(String text) {
    Lexer lexer = new Lexer(text);
    List<Token> tokens = new ArrayList<>();
    while (lexer.position < text.length()) {
      int start = lexer.position;
      Token.Kind kind = lexer.advance();
      if (kind != null) {
        tokens.add(new Token(kind, text.substring(start, lexer.position), start));
      }
    }
    return tokens;
  }

  /** Moves past one token, or past something that does not count and then returns null. */
  private Token.@Nullable Kind advance() {
    char first = text.charAt(position);
    if (isSpace(first)) {
      position++;
      return null;
    }
    if (first == '\'' || first == '"') {
      return quotation(first);
    }
    if (text.startsWith("--", position)) {
      skipWhile(c -> c != '\n' && c != '\r');
      return null;
    }
    if (text.startsWith("/*", position)) {
      return blockComment();
    }
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
      return number();
    }
    if (isWordPart(first)) {
      skipWhile(Lexer::isWordPart);
      return Token.Kind.WORD;
    }
    position += atPair() ? 2 : 1;
    return Token.Kind.SYMBOL;
  }

  private Token.Kind quotation(char quote) {
    do {
      int close = text.indexOf(quote, position + 1);
      if (close < 0) {
        position = text.length();
        return Token.Kind.UNCLOSED;
      }
      position = close + 1;
    } while (peek(0) == quote);
    return quote == '"' ? Token.Kind.QUOTED_NAME : Token.Kind.STRING;
  }

  private Token.@Nullable Kind blockComment() {
    boolean hint = peek(2) == '+';
    int close = text.indexOf("*/", position + 2);
    if (close < 0) {
      position = text.length();
      return Token.Kind.UNCLOSED;
    }
    position = close + 2;
    return hint ? Token.Kind.HINT : null;
  }

  private Token.Kind number() {
    skipWhile(Lexer::isDigit);
    if (peek(0) == '.') {
      position++;
      skipWhile(Lexer::isDigit);
    }
    int exponent = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if (Character.toLowerCase(peek(0)) == 'e' && isDigit(peek(exponent))) {
      position += exponent;
    }
    // Letters stay in the token, so that 0x1F is a bad number and not a 0 named x1F.
    skipWhile(Lexer::isWordPart);
    return Token.Kind.NUMBER;
  }

  private boolean atPair() {
    for (String pair : PAIRS) {
      if (text.startsWith(pair, position)) {
        return true;
      }
    }
    return false;
  }

  private char peek(int ahead) {
    return position + ahead < text.length() ? text.charAt(position + ahead) : ' ';
  }

  private void skipWhile(IntPredicate test) {
    while (position < text.length() && test.test(text.charAt(position))) {
      position++;
    }
  }

  private static boolean isSpace(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(int c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$' || (c > 127 && !isSpace(c));
  }
}
