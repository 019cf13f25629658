package dev.ashlar.exec.join;

import dev.ashlar.exec.plan.Comparison;
import dev.ashlar.exec.plan.Expr;
import dev.ashlar.exec.plan.Exprs;
import dev.ashlar.exec.plan.Plan;
import dev.ashlar.storage.catalog.Catalog;

/** Guesses how many rows a plan returns, from the row counts of a catalog. */
public record RowEstimates(Catalog catalog) {
  /** The share of rows that an equality, and any other term, is taken to keep. */
  private static final double EQUALITY = 0.1;

  private static final double OTHER_TERM = 0.5;

  public double of(Plan plan) {
    return switch (plan) {
      case Plan.Scan scan ->
          filtered((double) catalog.table(scan.table()).rowCount(), scan.filter());
      case Plan.ExternalScan scan -> (double) scan.table().estimatedRows();
      case Plan.Values values -> values.rows().size();
      case Plan.Filter filter -> filtered(of(filter.input()), filter.condition());
      case Plan.Aggregate aggregate ->
          aggregate.keys().isEmpty() ? 1 : EQUALITY * of(aggregate.input());
      case Plan.TopN topN -> limited(topN.input(), topN.count());
      case Plan.Limit limit -> limited(limit.input(), limit.count());
      case Plan.Unary unary -> of(unary.input());
      case Plan.UnionAll union -> union.inputs().stream().mapToDouble(this::of).sum();
      case Plan.Join join when !join.kind().returnsRight() -> of(join.left());
      case Plan.Join join when join.keys().isEmpty() -> of(join.left()) * of(join.right());
      // Most joins follow a foreign key, and give a row for each of the larger side.
      case Plan.Join join -> Math.max(of(join.left()), of(join.right()));
    };
  }

  private double limited(Plan input, Expr count) {
    return count instanceof Expr.Literal(Long rows, var _)
        ? Math.min((double) rows, of(input))
        : of(input);
  }

  private static double filtered(double rows, Expr filter) {
    double share = 1;
    for (Expr term : Exprs.conjuncts(filter)) {
      share *=
          term instanceof Expr.Compare c && c.operator() == Comparison.EQUAL
              ? EQUALITY
              : OTHER_TERM;
    }
    // Terms are seldom independent, and a table taken for tiny would be chosen to be held in
    // memory.
    return rows * Math.max(share, EQUALITY * EQUALITY);
  }
}
