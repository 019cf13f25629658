package dev.ashlar.cli.output;

import org.jline.utils.WCWidth;

/** Makes text safe to show on a terminal, and measures it there. */
public final class TerminalText {
  private TerminalText() {}

  /** Spells out the characters that would move the cursor, command a terminal or reorder a line. */
  public static String harmless(String text) {
    if (isPrintableAscii(text)) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> shown.append(isControl(c) ? "\\u%04X".formatted((int) c) : c);
      }
    }
    return shown.toString();
  }

  /** Returns how many terminal cells a {@link #harmless} text takes. */
  static int width(String text) {
    if (isPrintableAscii(text)) {
      return text.length();
    }
    return text.codePoints().map(c -> Math.max(0, WCWidth.wcwidth(c))).sum();
  }

  private static boolean isControl(char c) {
    // U+2028 to U+202E break lines or set their direction, and U+2066 to U+2069 isolate a
    // direction.
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }

  private static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
