package dev.ashlar.api;

import dev.ashlar.engine.compile.Tokenizer;
import java.util.ArrayList;
import java.util.List;

/** Cuts text into statements at the semicolons that stand outside quotes and comments. */
public final class Script {
  private Script() {}

  /** Returns the statements without their semicolons, leaving out those that are only comment. */
  public static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    Tokenizer tokens = new Tokenizer(script);
    int start = -1;
    int end = 0;
    while (tokens.advance()) {
      if (!tokens.isSemicolon()) {
        start = start < 0 ? tokens.start() : start;
        end = tokens.end();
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

  /** Tells whether every statement has its semicolon, so that a shell need not wait for more. */
  public static boolean isComplete(String script) {
    Tokenizer tokens = new Tokenizer(script);
    boolean complete = true;
    while (tokens.advance()) {
      complete = tokens.isSemicolon();
    }
    return complete;
  }
}
