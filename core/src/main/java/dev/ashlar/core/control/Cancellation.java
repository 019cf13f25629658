package dev.ashlar.core.control;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Stops a statement on request or at its deadline. Long loops call {@link #check} each batch. */
public final class Cancellation {
  private final long started = System.nanoTime();
  private final Duration timeout;
  private final @Nullable Cancellation parent;
  private volatile boolean cancelled;

  /** Creates one with no deadline. */
  public Cancellation() {
    this(Duration.ZERO);
  }

  /** Creates one whose deadline is {@code timeout} from now. Zero means none. */
  public Cancellation(Duration timeout) {
    this(timeout, null);
  }

  private Cancellation(Duration timeout, @Nullable Cancellation parent) {
    this.timeout = timeout;
    this.parent = parent;
  }

  /** Returns one that stops when this does, and can also be stopped alone. */
  public Cancellation child() {
    return new Cancellation(Duration.ZERO, this);
  }

  public void cancel() {
    cancelled = true;
  }

  public boolean hasTimedOut() {
    return !timeout.isZero() && System.nanoTime() - started > timeout.toNanos();
  }

  public void check() {
    if (parent != null) {
      parent.check();
    }
    if (cancelled) {
      throw new AshlarException(SqlState.CANCELLED, "the statement was cancelled");
    }
    if (hasTimedOut()) {
      throw new AshlarException(
          SqlState.CANCELLED,
          "the statement ran past its time-out of " + timeout.toMillis() + " ms");
    }
  }
}
