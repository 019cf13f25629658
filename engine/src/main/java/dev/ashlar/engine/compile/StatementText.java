package dev.ashlar.engine.compile;

import dev.ashlar.sql.text.SqlText;

/**
 * A statement's text, and what its tokens tell: its key in the plan cache and its count of {@code
 * ?}.
 */
public record StatementText(String text, String key, int parameterCount) {
  public static StatementText of(String text) {
    String key = SqlText.cacheKey(text);
    return new StatementText(text, key, key.indexOf('?') < 0 ? 0 : SqlText.parameterCount(text));
  }
}
