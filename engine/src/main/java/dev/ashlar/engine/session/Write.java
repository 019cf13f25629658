package dev.ashlar.engine.session;

import dev.ashlar.storage.Snapshot;
import dev.ashlar.storage.Transaction;

/** One statement's changes. Closed without {@link #keep}, it leaves nothing behind. */
public final class Write implements AutoCloseable {
  private final Transaction transaction;
  private final boolean ownsTransaction;
  private final Snapshot savepoint;
  private boolean kept;
  private volatile boolean open = true;

  Write(Transaction transaction, boolean ownsTransaction) {
    this.transaction = transaction;
    this.ownsTransaction = ownsTransaction;
    this.savepoint = transaction.snapshot();
  }

  public Transaction transaction() {
    return transaction;
  }

  /** Commits the changes, or leaves them in the session's transaction. */
  public void keep() {
    if (ownsTransaction) {
      transaction.commit();
    }
    kept = true;
  }

  boolean isOpen() {
    return open;
  }

  @Override
  public void close() {
    if (!open) {
      return;
    }
    try (savepoint) {
      if (ownsTransaction) {
        transaction.close();
      } else if (!kept) {
        transaction.change(_ -> savepoint.catalog());
      }
    } finally {
      open = false;
    }
  }
}
