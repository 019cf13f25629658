package dev.ashlar.api;

import dev.ashlar.sql.text.SqlText;
import java.util.List;

/** Cuts text into statements at the semicolons that stand outside quotes and comments. */
public final class Script {
  private Script() {}

  /** Returns the statements without their semicolons, leaving out those that are only comment. */
  public static List<String> split(String script) {
    return SqlText.split(script);
  }

  /** Tells whether every statement has its semicolon, so that a shell need not wait for more. */
  public static boolean isComplete(String script) {
    return SqlText.endsStatement(script) || split(script).isEmpty();
  }
}
