package dev.ashlar.sql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What can be told of SQL from its tokens alone. */
public final class SqlText {
  private SqlText() {}

  /**
   * Returns text that two statements share only if they mean the same. Comments, white space and a
   * final semicolon do not count. Hints do, and so does case, which names result columns.
   */
  public static String cacheKey(String statement) {
    List<Token> tokens = Lexer.tokens(statement);
    StringJoiner key = new StringJoiner(" ");
    for (Token token : endsStatement(tokens) ? tokens.subList(0, tokens.size() - 1) : tokens) {
      key.add(token.text());
    }
    return key.toString();
  }

  /** Returns the statements of a script, without their semicolons. Empty ones are left out. */
  public static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    int start = -1;
    int end = 0;
    for (Token token : Lexer.tokens(script)) {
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
    return endsStatement(Lexer.tokens(text));
  }

  private static boolean endsStatement(List<Token> tokens) {
    return !tokens.isEmpty() && tokens.getLast().is(";");
  }

  /** Returns the number of {@code ?} markers. */
  public static int parameterCount(String statement) {
    return new Tokens(statement).count("?");
  }
}
