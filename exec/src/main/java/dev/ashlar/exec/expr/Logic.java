package dev.ashlar.exec.expr;

import dev.ashlar.core.vector.LongVector;
import dev.ashlar.exec.function.Buffers;
import java.util.Arrays;
import java.util.List;

/** SQL's three-valued logic. */
final class Logic {
  private Logic() {}

  /** AND, which 0 decides, or OR, which 1 does. A term sees only the rows not yet decided. */
  static Evaluator junction(List<Subset> terms, long decisive) {
    Buffers buffers = new Buffers();
    return batch -> {
      int size = batch.size();
      int[] open = Subset.selectAll(buffers.rows(size), size);
      long[] out = buffers.longs(size);
      boolean[] nulls = null;
      Arrays.fill(out, 0, size, 1 - decisive);
      int count = size;
      for (int t = 0; t < terms.size() && count > 0; t++) {
        LongVector term = (LongVector) terms.get(t).evaluate(batch, open, count);
        if (nulls == null && term.nulls() != null) {
          nulls = buffers.flagsFrom(null, size);
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
          int row = open[i];
          boolean decides = term.values()[i] == decisive & !term.isNull(i);
          out[row] = term.values()[i];
          if (nulls != null) {
            nulls[row] = (nulls[row] | term.isNull(i)) & !decides;
          }
          open[kept] = row;
          kept += decides ? 0 : 1;
        }
        count = kept;
      }
      return new LongVector(out, nulls, size);
    };
  }

  static Evaluator not(Evaluator operand) {
    Buffers buffers = new Buffers();
    return batch -> {
      LongVector input = (LongVector) operand.evaluate(batch);
      long[] out = buffers.longs(batch.size());
      for (int i = 0; i < batch.size(); i++) {
        out[i] = input.values()[i] ^ 1;
      }
      return new LongVector(out, input.nulls(), batch.size());
    };
  }

  static Evaluator isNull(Evaluator operand) {
    Buffers buffers = new Buffers();
    return batch -> {
      boolean[] nulls = operand.evaluate(batch).nulls();
      long[] out = buffers.longs(batch.size());
      for (int i = 0; i < batch.size(); i++) {
        out[i] = nulls != null && nulls[i] ? 1 : 0;
      }
      return new LongVector(out, null, batch.size());
    };
  }
}
