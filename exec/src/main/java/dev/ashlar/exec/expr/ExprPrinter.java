package dev.ashlar.exec.expr;

import dev.ashlar.core.type.Field;
import dev.ashlar.exec.plan.Expr;
import java.util.List;

/** Writes expressions as SQL for people to read. */
public final class ExprPrinter {
  private ExprPrinter() {}

  public static String print(Expr expr, List<Field> input) {
    return expr.toString();
  }
}
