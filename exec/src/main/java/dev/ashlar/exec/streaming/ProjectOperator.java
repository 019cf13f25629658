package dev.ashlar.exec.streaming;

import dev.ashlar.core.source.BatchSource;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.exec.driver.OperatorContext;
import dev.ashlar.exec.driver.Sources;
import dev.ashlar.exec.expr.Evaluator;
import dev.ashlar.exec.plan.Expr;
import dev.ashlar.exec.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Computes a column for each expression. For one thread. */
public final class ProjectOperator implements UnaryOperator<Batch> {
  private final List<Evaluator> evaluators;

  /** Takes expressions that are bound already. */
  public ProjectOperator(List<Expr> expressions) {
    evaluators = expressions.stream().map(Evaluator::of).toList();
  }

  public static BatchSource open(Plan.Project project, OperatorContext context) {
    List<Expr> expressions = context.bind(project.expressions());
    return Sources.map(context.open(project.input()), () -> new ProjectOperator(expressions));
  }

  @Override
  public Batch apply(Batch batch) {
    List<Vector> columns = new ArrayList<>(evaluators.size());
    for (Evaluator evaluator : evaluators) {
      columns.add(evaluator.evaluate(batch));
    }
    return new Batch(columns, batch.size());
  }
}
