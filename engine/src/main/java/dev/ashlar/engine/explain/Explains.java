package dev.ashlar.engine.explain;

import dev.ashlar.api.Result;
import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Field;
import dev.ashlar.engine.result.FinishedResult;
import dev.ashlar.engine.session.StatementContext;
import dev.ashlar.sql.SqlStatement;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs EXPLAIN. */
public final class Explains {
  public static final List<Field> FIELDS = List.of(new Field("plan", DataType.VARCHAR));

  private Explains() {}

  /**
   * With ANALYZE, first calls {@code statement}, which runs what is explained in {@code context}.
   */
  public static Result run(
      SqlStatement.Explain explain, StatementContext context, Runnable statement) {
    Duration elapsed = null;
    if (explain.analyze()) {
      long start = System.nanoTime();
      statement.run();
      elapsed = Duration.ofNanos(System.nanoTime() - start);
    }
    PlanNode rows =
        PlanDescriber.describe(
            explain.query().orElseThrow().plan(), context.mainExecution().orElse(null));
    PlanNode root =
        switch (explain.statement()) {
          case SqlStatement.Insert insert -> above(rows, "Insert", insert.table().toString());
          case SqlStatement.CreateTable create ->
              above(rows, "CreateTable", create.definition().name().toString());
          case SqlStatement.CopyTo copy -> above(rows, "CopyTo", copy.path());
          default -> rows;
        };
    List<String> lines =
        switch (explain.format()) {
          case TEXT -> TextPlan.lines(root, elapsed);
          case JSON -> List.of(JsonPlan.document(root, elapsed));
        };
    return FinishedResult.of(FIELDS, lines.stream().map(List::of).toList());
  }

  private static PlanNode above(PlanNode rows, String name, String subject) {
    return new PlanNode(name, subject, Map.of(), null, List.of(rows));
  }
}
