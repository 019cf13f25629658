package dev.ashlar.engine.session;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.control.MemoryBudget;
import dev.ashlar.core.text.ValueParser;
import dev.ashlar.exec.ExecutionSettings;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What SET and RESET change, for one session. */
public final class Settings {
  private static final int MAX_THREADS = 1024;
  private static final long MIN_MEMORY = 1 << 20;

  private int threads = defaultThreads();
  private long memoryLimit = MemoryBudget.process().limit();

  public ExecutionSettings forExecution(Path spillFolder) {
    return new ExecutionSettings(threads, memoryLimit, spillFolder);
  }

  /** Sets a value, or with null restores the default. */
  public void set(String name, @Nullable String value) {
    switch (name) {
      case "threads" -> threads = value == null ? defaultThreads() : parseThreads(value);
      case "memory_limit" ->
          memoryLimit = value == null ? MemoryBudget.process().limit() : parseSize(value);
      // Either value holds already: no result is cached, and a query reads only its own tables.
      case "cache", "rewrites" -> requireSwitch(name, value);
      case "roles", "now", "language" -> throw AshlarException.notSupported("the setting " + name);
      default ->
          throw new AshlarException(
              SqlState.UNDEFINED_OBJECT,
              "there is no setting "
                  + name
                  + "; there are threads, memory_limit, cache and rewrites");
    }
  }

  private static int defaultThreads() {
    return Runtime.getRuntime().availableProcessors();
  }

  private static int parseThreads(String value) {
    int count = value.matches("[0-9]{1,4}") ? Integer.parseInt(value) : 0;
    if (count < 1 || count > MAX_THREADS) {
      throw invalid("threads", value, "a whole number from 1 to " + MAX_THREADS);
    }
    return count;
  }

  private static long parseSize(String value) {
    Matcher size =
        Pattern.compile("([0-9]+(?:\\.[0-9]+)?) *([KMGT])I?B")
            .matcher(value.strip().toUpperCase(Locale.ROOT));
    double bytes =
        size.matches()
            ? Math.scalb(
                Double.parseDouble(size.group(1)), 10 * ("KMGT".indexOf(size.group(2)) + 1))
            : 0;
    if (bytes < (double) MIN_MEMORY) {
      throw invalid("memory_limit", value, "a size of at least 1MB, such as '256MB' or '1.5GB'");
    }
    return (long) bytes;
  }

  private static void requireSwitch(String name, @Nullable String value) {
    if (value != null && !value.matches("(?i)true|false|on|off")) {
      throw invalid(name, value, "true or false");
    }
  }

  private static AshlarException invalid(String name, String value, String wanted) {
    return new AshlarException(
        SqlState.INVALID_ARGUMENT,
        name + " must be " + wanted + ", not " + ValueParser.quote(value));
  }
}
