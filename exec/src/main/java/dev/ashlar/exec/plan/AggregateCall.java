package dev.ashlar.exec.plan;

import dev.ashlar.core.type.DataType;
import java.io.Serializable;

/**
 * One aggregate of a grouped query.
 *
 * @param argument {@link Expr#TRUE} for {@code count(*)}
 * @param filter {@link Expr#TRUE} where there is no FILTER clause
 */
public record AggregateCall(
    AggregateFunction function, Expr argument, boolean distinct, Expr filter)
    implements Serializable {
  public static AggregateCall of(AggregateFunction function, Expr argument) {
    return new AggregateCall(function, argument, false, Expr.TRUE);
  }

  public DataType type() {
    return function.resultType(argument.type()).orElseThrow();
  }
}
