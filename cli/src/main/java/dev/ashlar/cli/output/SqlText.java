package dev.ashlar.cli.output;

import java.util.regex.Pattern;

/** Writes a user's text into SQL so that it stays text. */
public final class SqlText {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private SqlText() {}

  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** Tells whether a name has only characters that need no quotes. It may still be a keyword. */
  public static boolean isPlainName(String name) {
    return PLAIN_NAME.matcher(name).matches();
  }
}
