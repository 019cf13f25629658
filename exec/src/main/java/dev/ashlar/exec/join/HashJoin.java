package dev.ashlar.exec.join;

import dev.ashlar.core.source.BatchCursor;
import dev.ashlar.core.source.BatchReader;
import dev.ashlar.core.source.BatchSource;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.exec.driver.OperatorContext;
import dev.ashlar.exec.plan.Plan;
import dev.ashlar.exec.plan.RowEstimates;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Joins by holding the smaller side, the <em>build</em> side, in a {@link JoinTable}, and streaming
 * the other past it. Which side that is is decided now, from the snapshot, for every kind of join.
 */
public final class HashJoin implements BatchSource {
  private final JoinRoles roles;
  private final JoinTable table;
  private final BatchSource probe;
  private final OperatorContext context;
  private final AtomicInteger morselsLeft;

  private HashJoin(JoinRoles roles, OperatorContext context) {
    this.roles = roles;
    this.context = context;
    table = new JoinTable(roles, context);
    context.note(
        "holds the %s side in %s"
            .formatted(roles.buildsLeft() ? "left" : "right", table.strategy()));
    context.count("rows held", table.rows().size());
    probe = context.open(roles.probe());
    morselsLeft = new AtomicInteger(morselCount());
  }

  public static BatchSource open(Plan.Join join, OperatorContext context) {
    RowEstimates estimates = new RowEstimates(context.snapshot().catalog());
    boolean buildsLeft = estimates.of(join.left()) < estimates.of(join.right());
    return new HashJoin(new JoinRoles(join, buildsLeft), context);
  }

  /** There is always a morsel, as the build side may have rows to return by itself. */
  @Override
  public int morselCount() {
    return Math.max(1, probe.morselCount());
  }

  @Override
  public BatchReader openReader() {
    return new Reader();
  }

  @Override
  public void close() {
    probe.close();
  }

  private final class Reader implements BatchReader {
    private final BatchReader input = probe.openReader();
    private final Prober prober = new Prober(roles, table, context);
    private BatchCursor pending = () -> null;
    private boolean probing;
    private boolean hasInput;

    @Override
    public void start(int morsel) {
      probing = true;
      hasInput = morsel < probe.morselCount();
      if (hasInput) {
        input.start(morsel);
      }
    }

    @Override
    public @Nullable Batch next() {
      Batch batch = pending.next();
      while (batch == null && probing) {
        Batch rows = hasInput ? input.next() : null;
        if (rows != null) {
          pending = prober.probe(rows);
        } else {
          probing = false;
          // Whoever ends the last morsel has seen every other thread's matches.
          pending = morselsLeft.decrementAndGet() == 0 ? prober.buildRowsAlone() : () -> null;
        }
        batch = pending.next();
      }
      return batch;
    }

    @Override
    public void close() {
      input.close();
    }
  }
}
