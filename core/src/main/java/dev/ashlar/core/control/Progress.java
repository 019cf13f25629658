package dev.ashlar.core.control;

import java.util.concurrent.atomic.AtomicLong;

/** How far a statement has read its input, in units of the reader's choosing. For any thread. */
public final class Progress {
  private final AtomicLong expected = new AtomicLong();
  private final AtomicLong done = new AtomicLong();

  public void expect(long units) {
    expected.addAndGet(units);
  }

  public void advance(long units) {
    done.addAndGet(units);
  }

  /** Returns a share from 0 to 1. It can fall when more work turns up. */
  public double fraction() {
    long total = expected.get();
    return total == 0 ? 0 : Math.min(1, (double) done.get() / total);
  }
}
