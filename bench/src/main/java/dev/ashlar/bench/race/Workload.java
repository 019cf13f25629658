package dev.ashlar.bench.race;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workload file, whose sections each start with a line {@code --@ KIND NAME}.
 *
 * @param generators for each table, the DuckDB query that makes its rows
 * @param loads the script that loads the tables, for "ashlar", "duckdb" or "both"
 */
record Workload(
    String name,
    long rows,
    Map<String, String> generators,
    Map<String, String> loads,
    List<Query> queries) {
  /**
   * One question.
   *
   * @param plain the same text in DuckDB's dialect
   * @param tuned an expert's rewrite for DuckDB, if there is one
   */
  record Query(String name, String text, String plain, @Nullable String tuned) {}

  static Workload read(RaceOptions options) throws IOException {
    String text = Files.readString(options.workload());
    if (options.more() != null) {
      text += "\n" + Files.readString(options.more());
    }
    long rows = 0;
    Map<String, String> generators = new LinkedHashMap<>();
    Map<String, String> loads = new HashMap<>();
    List<Query> queries = new ArrayList<>();
    List<String> sections = List.of(text.split("(?m)^--@ ", -1));
    for (String section : sections.subList(1, sections.size())) {
      String[] parts = (section + "\n").split("\n", 2);
      String[] head = (parts[0].strip() + " ").split(" ", 2);
      String name = head[1].strip();
      String body = parts[1].strip();
      switch (head[0]) {
        case "rows" -> rows = Math.round(Long.parseLong(name) * options.scale());
        case "generate" -> generators.put(name, body);
        case "load" -> loads.merge(name, body, (first, second) -> first + ";\n" + second);
        case "query" -> queries.add(new Query(name, body, body, null));
        case "plain" -> {
          Query last = queries.removeLast();
          queries.add(new Query(last.name, last.text, body, last.tuned));
        }
        case "tuned" -> {
          Query last = queries.removeLast();
          queries.add(new Query(last.name, last.text, last.plain, body));
        }
        default -> throw new IllegalArgumentException("unknown section: " + parts[0]);
      }
    }
    String name = options.workload().getFileName().toString().replace(".sql", "");
    return new Workload(name, rows, generators, loads, queries);
  }

  String loadScript(String engine) {
    String script = loads.getOrDefault(engine, loads.get("both"));
    if (script == null) {
      throw new IllegalArgumentException(name + " has no load section for " + engine);
    }
    return script;
  }
}
