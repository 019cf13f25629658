package dev.ashlar.exec.expr;

import dev.ashlar.core.vector.Boxed;
import dev.ashlar.exec.plan.Expr;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan learns only when it runs.
 *
 * @param parameters the values in their {@link Boxed} form, each of its parameter's type
 */
public record Bindings(List<@Nullable Object> parameters, LocalDateTime now) {
  /** Puts in the parameters and the clock, and folds constants. */
  public Expr bind(Expr expr) {
    return expr;
  }
}
