package dev.ashlar.sql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What can be told of SQL from its tokens alone. */
public final class SqlText {
  private SqlText() {}

  /**
   * Returns text that two statements share only if they mean the same. Comments, the amount of
   * white space and a final semicolon do not count. Hints do, and so does case, which names result
   * columns.
   */
  public static String cacheKey(String statement) {
    StringBuilder key = new StringBuilder(statement.length());
    Lexer lexer = new Lexer(statement);
    Token previous = null;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (previous != null && previous.end() < token.start() && gapMatters(previous, token)) {
        key.append(' ');
      }
      key.append(token.text());
      previous = token;
    }
    return previous != null && previous.is(";") ? key.substring(0, key.length() - 1) : key.toString();
  }

  /** Returns the statements of a script, without their semicolons. Empty ones are left out. */
  public static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    Lexer lexer = new Lexer(script);
    int start = -1;
    int end = 0;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (!token.is(";")) {
        start = start < 0 ? token.start() : start;
        end = token.end();
      } else if (start >= 0) {
        statements.add(script.substring(start, end));
        start = -1;
      }
    }
    if (start >= 0) {
      statements.add(script.substring(start, end));
    }
    return statements;
  }

  /** Tells whether the last token is a semicolon, outside any quotation or comment. */
  public static boolean endsStatement(String text) {
    Lexer lexer = new Lexer(text);
    boolean ends = false;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      ends = token.is(";");
    }
    return ends;
  }

  /** Returns the number of {@code ?} markers. */
  public static int parameterCount(String statement) {
    Lexer lexer = new Lexer(statement);
    int count = 0;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      count += token.is("?") ? 1 : 0;
    }
    return count;
  }

  /** Tells whether two tokens could read differently if they touched, as {@code < =} would. */
  private static boolean gapMatters(Token left, Token right) {
    if (isPunctuation(left) || isPunctuation(right)) {
      return false;
    }
    return isOperator(left) == isOperator(right);
  }

  private static boolean isPunctuation(Token token) {
    return token.kind() == Token.Kind.SYMBOL && "(),;".contains(token.text());
  }

  private static boolean isOperator(Token token) {
    return token.kind() == Token.Kind.SYMBOL && !token.is(".");
  }
}
