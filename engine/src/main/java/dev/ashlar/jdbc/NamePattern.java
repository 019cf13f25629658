package dev.ashlar.jdbc;

import dev.ashlar.storage.catalog.QualifiedName;
import java.sql.DatabaseMetaData;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern of {@link DatabaseMetaData}: LIKE's syntax, without regard to case. */
final class NamePattern {
  private final Pattern pattern;

  /** Takes null to match everything. */
  NamePattern(@Nullable String like) {
    String folded = like == null ? "%" : QualifiedName.fold(like);
    StringBuilder regex = new StringBuilder();
    boolean escaped = false;
    for (int c : folded.codePoints().toArray()) {
      if (!escaped && c == '\\') {
        escaped = true;
        continue;
      }
      regex.append(
          !escaped && c == '%'
              ? ".*"
              : !escaped && c == '_' ? "." : Pattern.quote(Character.toString(c)));
      escaped = false;
    }
    pattern = Pattern.compile(regex.toString(), Pattern.DOTALL);
  }

  boolean matches(String name) {
    return pattern.matcher(QualifiedName.fold(name)).matches();
  }
}
