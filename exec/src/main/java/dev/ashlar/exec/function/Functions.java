package dev.ashlar.exec.function;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.vector.Boxed;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds functions by name and argument types. */
public final class Functions {
  private Functions() {}

  /** Resolves a call of which only the types are known. A null type is an untyped NULL or ?. */
  public static Optional<Signature> resolve(String name, List<@Nullable DataType> arguments) {
    return resolve(name, arguments, List.of());
  }

  /**
   * Resolves a call, given also the value of each literal argument in its {@link Boxed} form, and
   * null for the others. Planners should prefer this: it makes {@code round(price, 1)} a DECIMAL of
   * scale 1, and {@code date_part('year', stamp)} a BIGINT and not a DOUBLE.
   */
  public static Optional<Signature> resolve(
      String name, List<@Nullable DataType> arguments, List<@Nullable Object> constants) {
    throw AshlarException.notSupported(name);
  }

  /** Returns every name and alias, in lower case. */
  public static Set<String> names() {
    return Set.of();
  }
}
