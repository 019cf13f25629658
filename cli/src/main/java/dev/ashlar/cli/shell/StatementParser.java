package dev.ashlar.cli.shell;

import dev.ashlar.api.Script;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor when a statement is whole, and which name the cursor is in. */
final class StatementParser implements Parser {
  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE
        && ShellWord.in(line) == null
        && !Script.isComplete(line)) {
      throw new EOFError(-1, -1, "the statement has no semicolon yet");
    }
    return new Word(line, cursor, line.substring(wordStart(line, cursor), cursor));
  }

  @Override
  public boolean isEscapeChar(char c) {
    return false;
  }

  private static int wordStart(String line, int cursor) {
    String before = line.substring(0, cursor);
    if (before.chars().filter(c -> c == '"').count() % 2 == 1) {
      return before.lastIndexOf('"');
    }
    int start = cursor;
    while (start > 0 && Character.isUnicodeIdentifierPart(line.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  /** The part of a name before the cursor, with its opening quote if it has one. */
  private record Word(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
