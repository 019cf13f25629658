package dev.ashlar.exec.scan;

import static java.util.Objects.requireNonNull;

import dev.ashlar.core.kernel.Bitmaps;
import dev.ashlar.core.vector.Batch;
import dev.ashlar.exec.expr.Selector;
import dev.ashlar.exec.plan.Expr;
import dev.ashlar.storage.encoding.StoredBlock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a scan's conditions to the block that a reader is on. For one thread. */
final class BlockFilter {
  private static final class Step {
    final ScanCondition condition;
    Verdict verdict = Verdict.EVALUATE;
    @Nullable Selector selector;

    Step(ScanCondition condition) {
      this.condition = condition;
    }
  }

  private final List<Step> steps;
  private final BlockReader block;
  private final long[] bitmap = new long[Bitmaps.words(Batch.MAX_ROWS)];
  private final int[] rows;
  private final int[] passing;
  private final long[] scratch;

  BlockFilter(List<ScanCondition> conditions, BlockReader block) {
    this.block = block;
    steps = conditions.stream().map(Step::new).toList();
    int capacity = steps.isEmpty() ? 0 : Batch.MAX_ROWS;
    rows = new int[capacity + Bitmaps.SPARE_ROWS];
    passing = new int[capacity];
    scratch = new long[capacity];
  }

  /** Consults the zone maps. Any answer but NONE and ALL means that the rows must be looked at. */
  Verdict judge() {
    Verdict overall = Verdict.ALL;
    for (Step step : steps) {
      ColumnTest test = step.condition.test();
      if (test != null) {
        step.verdict = test.judge(block.summary(step.condition.columns().getFirst()));
      }
      if (step.verdict == Verdict.NONE) {
        return Verdict.NONE;
      }
      overall = step.verdict == Verdict.ALL ? overall : Verdict.EVALUATE;
    }
    return overall;
  }

  /**
   * Returns how many rows of the block just judged pass. If they are wanted, and are not all of the
   * block, they are then in {@link #rows}.
   */
  int select(boolean rowsWanted) {
    int count = testEncoded();
    boolean listed = false;
    for (Step step : steps) {
      Expr expr = step.condition.expr();
      if (count > 0 && step.verdict == Verdict.EVALUATE && expr != null) {
        if (!listed) {
          Bitmaps.toRows(bitmap, block.rows(), rows);
          listed = true;
        }
        step.selector = step.selector == null ? Selector.of(expr) : step.selector;
        count = step.selector.select(block.decode(step.condition.columns(), rows, count), passing);
        for (int i = 0; i < count; i++) {
          rows[i] = rows[passing[i]];
        }
      }
    }
    if (rowsWanted && !listed && count < block.rows()) {
      Bitmaps.toRows(bitmap, block.rows(), rows);
    }
    return count;
  }

  int[] rows() {
    return rows;
  }

  private int testEncoded() {
    int count = block.rows();
    Bitmaps.setFirst(bitmap, count);
    for (Step step : steps) {
      if (count > 0 && step.verdict == Verdict.TEST_ENCODED) {
        StoredBlock stored = block.stored(step.condition.columns().getFirst());
        requireNonNull(step.condition.test()).keep(stored, bitmap, scratch);
        count = Bitmaps.count(bitmap, block.rows());
      }
    }
    return count;
  }
}
