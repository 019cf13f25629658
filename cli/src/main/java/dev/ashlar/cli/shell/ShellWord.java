package dev.ashlar.cli.shell;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words that speak to the shell itself, and need no semicolon. */
enum ShellWord {
  EXIT,
  HELP;

  /** Returns the word that is the whole of an input, or null if the input is SQL. */
  static @Nullable ShellWord in(String input) {
    return switch (input.replace(';', ' ').strip().toLowerCase(Locale.ROOT)) {
      case "exit", "quit", "\\q" -> EXIT;
      case "help", "\\?" -> HELP;
      default -> null;
    };
  }
}
