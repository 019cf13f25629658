package dev.ashlar.cli.shell;

import dev.ashlar.api.Session;
import dev.ashlar.api.TableInfo;
import dev.ashlar.cli.output.SqlText;
import dev.ashlar.cli.output.TerminalText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, and the names of the schemas, tables and columns that exist now. */
final class NameCompleter implements Completer {
  private static final List<String> KEYWORDS =
      """
      ALL ANALYZE AND AS ASC BEGIN BETWEEN BIGINT BOOLEAN BY CASE CAST COMMIT COPY CREATE CROSS
      DATE DECIMAL DESC DESCRIBE DISTINCT DOUBLE DROP ELSE END EXCEPT EXISTS EXPLAIN FALSE FILTER
      FIRST FROM FULL GROUP HAVING ILIKE IN INNER INSERT INTEGER INTERSECT INTERVAL INTO IS JOIN KEY
      LAST LEFT LIKE LIMIT NOT NULL NULLS OFFSET ON OR ORDER OUTER PRIMARY REFERENCES REPLACE RESET
      RIGHT ROLLBACK SCHEMA SELECT SET SHOW SMALLINT TABLE TABLES THEN TIME TIMESTAMP TINYINT TO
      TRUE UNION USING VALUES VARCHAR VIEW WHEN WHERE WITH\
      """
          .lines()
          .flatMap(line -> Arrays.stream(line.split(" ")))
          .toList();

  private final Session session;

  NameCompleter(Session session) {
    this.session = session;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    for (String word : completions(line.word())) {
      candidates.add(new Candidate(word));
    }
  }

  /** Returns the words that start as {@code typed} does, in quotes where they need them. */
  Set<String> completions(String typed) {
    boolean quoted = typed.startsWith("\"");
    String prefix = quoted ? typed.substring(1) : typed;
    Set<String> words = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names()) {
      if (startsWith(name, prefix) && name.equals(TerminalText.harmless(name))) {
        boolean bare =
            !quoted
                && SqlText.isPlainName(name)
                && !KEYWORDS.contains(name.toUpperCase(Locale.ROOT));
        words.add(bare ? name : SqlText.identifier(name));
      }
    }
    KEYWORDS.stream().filter(keyword -> startsWith(keyword, typed)).forEach(words::add);
    return words;
  }

  private List<String> names() {
    List<String> names = new ArrayList<>();
    for (TableInfo table : session.tables()) {
      names.add(table.schema());
      names.add(table.name());
      table.columns().forEach(column -> names.add(column.name()));
    }
    return names;
  }

  private static boolean startsWith(String word, String prefix) {
    return word.regionMatches(true, 0, prefix, 0, prefix.length());
  }
}
