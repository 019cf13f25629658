package dev.ashlar.exec.join;

import dev.ashlar.core.control.MemoryBudget;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.BatchBuilder;
import dev.ashlar.core.vector.DictionaryBuilder;
import dev.ashlar.core.vector.PlainTextVector;
import dev.ashlar.exec.driver.OperatorContext;
import dev.ashlar.exec.plan.Expr;
import dev.ashlar.exec.plan.Exprs;
import dev.ashlar.exec.streaming.ProjectOperator;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The build side's rows, chained by key. Built by one thread, then read by any. */
final class JoinTable {
  /** The end of a chain. */
  static final int NO_ROW = -1;

  private final Batch rows;
  private final KeyIndex index;

  /** Each row's next with the same key. */
  private final int[] next;

  /** Threads only ever set a flag, so their races are harmless. */
  private final boolean[] matched;

  private final boolean unique;

  JoinTable(JoinRoles roles, OperatorContext context) {
    List<Expr> keyExprs = context.bind(roles.buildKeys());
    MemoryBudget.Reservation memory = context.memory().newReservation();
    BatchBuilder allRows = new BatchBuilder(roles.build().types());
    BatchBuilder allKeys = new BatchBuilder(Exprs.types(keyExprs));
    context.drain(
        context.open(roles.build()),
        () -> {
          ProjectOperator keyProjection = new ProjectOperator(keyExprs);
          return (Consumer<Batch>)
              batch -> {
                Batch keys = keyProjection.apply(batch);
                synchronized (allRows) {
                  allRows.append(batch);
                  allKeys.append(keys);
                  memory.resize(
                      allRows.build().bytes() + allKeys.build().bytes() + 5L * allRows.size());
                }
              };
        });
    rows = codeRepeatedText(allRows.build());
    next = new int[rows.size()];
    matched = new boolean[roles.buildAlone() == JoinRoles.Alone.NONE ? 0 : rows.size()];
    Batch keys = allKeys.build();
    index = KeyIndex.build(keys, roles.unmatchable(keys), next, context);
    unique = Arrays.stream(next).allMatch(row -> row == NO_ROW);
  }

  Batch rows() {
    return rows;
  }

  KeyIndex index() {
    return index;
  }

  int[] next() {
    return next;
  }

  boolean[] matched() {
    return matched;
  }

  /** Tells whether no two rows have the same key. */
  boolean isUnique() {
    return unique;
  }

  String strategy() {
    return index.strategy() + (unique ? ", with unique keys" : "");
  }

  /** A small side's rows are each copied many times, which is cheaper for codes than for bytes. */
  private static Batch codeRepeatedText(Batch rows) {
    if (rows.size() > 16 * Batch.MAX_ROWS) {
      return rows;
    }
    return new Batch(
        rows.columns().stream()
            .map(column ->
                column instanceof PlainTextVector texts
                    ? new DictionaryBuilder().encode(texts)
                    : column)
            .toList(),
        rows.size());
  }
}
