package dev.ashlar.exec.aggregate;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.vector.DoubleVector;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.exec.group.Groups;
import java.util.Arrays;
import java.util.List;

/** SUM and AVG of doubles. Its state is the sum and the count. */
final class DoubleSum implements Accumulator {
  private final boolean average;
  private final Count counts = new Count();
  private double[] sums = new double[0];

  DoubleSum(boolean average) {
    this.average = average;
  }

  @Override
  public void grow(int capacity) {
    counts.grow(capacity);
    sums = Arrays.copyOf(sums, capacity);
  }

  @Override
  public void add(Groups groups, Vector values) {
    counts.add(groups, values);
    addUp(groups, (DoubleVector) values);
  }

  @Override
  public List<Vector> state(int[] groups, int count) {
    return List.of(totals(groups, count), counts.result(groups, count));
  }

  @Override
  public void merge(Groups groups, List<Vector> state) {
    addUp(groups, (DoubleVector) state.get(0));
    counts.merge(groups, state.subList(1, 2));
  }

  @Override
  public Vector result(int[] groups, int count) {
    DoubleVector totals = totals(groups, count);
    long[] rows = counts.result(groups, count).values();
    boolean[] empty = new boolean[count];
    for (int i = 0; i < count; i++) {
      empty[i] = rows[i] == 0;
      totals.values()[i] /= average ? (double) rows[i] : 1;
    }
    return totals.withNulls(empty);
  }

  @Override
  public long bytes() {
    return 2 * counts.bytes();
  }

  private DoubleVector totals(int[] groups, int count) {
    return new DoubleVector(sums, null, sums.length).take(groups, count);
  }

  private void addUp(Groups groups, DoubleVector vector) {
    double[] values = vector.values();
    boolean[] nulls = vector.nulls();
    if (nulls == null && groups.only() != Groups.SEVERAL) {
      double subtotal = total(values, groups.rows());
      if (Double.isFinite(subtotal)) {
        add(groups.only(), subtotal);
        return;
      }
    }
    int[] ids = groups.ids();
    for (int row = 0; row < groups.rows(); row++) {
      add(ids[row], nulls != null && nulls[row] ? 0 : values[row]);
    }
  }

  /** Four sums side by side, since each addition must wait for the one before it. */
  private static double total(double[] values, int count) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      a += values[i];
      b += values[i + 1];
      c += values[i + 2];
      d += values[i + 3];
    }
    for (; i < count; i++) {
      a += values[i];
    }
    return (a + b) + (c + d);
  }

  private void add(int group, double value) {
    double after = sums[group] + value;
    if (!Double.isFinite(after) && Double.isFinite(sums[group]) && Double.isFinite(value)) {
      throw new AshlarException(SqlState.NUMERIC_OUT_OF_RANGE, "a sum is out of range for DOUBLE");
    }
    sums[group] = after;
  }
}
