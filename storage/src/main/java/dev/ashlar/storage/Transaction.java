package dev.ashlar.storage;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.storage.catalog.Catalog;
import dev.ashlar.storage.catalog.QualifiedName;
import dev.ashlar.storage.catalog.Table;
import java.util.function.UnaryOperator;

/** The one writer's changes, which nobody else sees until they are committed. */
public final class Transaction implements AutoCloseable {
  private final Store store;
  private final LiveFiles files;
  private final StoreOptions options;
  private Snapshot working;
  private boolean changed;
  private boolean ended;

  Transaction(Store store, Snapshot start, LiveFiles files, StoreOptions options) {
    this.store = store;
    this.working = start;
    this.files = files;
    this.options = options;
  }

  public synchronized Catalog catalog() {
    return working.catalog();
  }

  /** Returns the database with the changes so far. The caller closes it. */
  public synchronized Snapshot snapshot() {
    requireActive();
    return working.share();
  }

  /** Returns a snapshot in which one table has only some of its segments. The caller closes it. */
  public synchronized Snapshot snapshotWith(Table part) {
    requireActive();
    return Snapshot.of(catalog().withRows(part), files);
  }

  /** Applies a change. To go back to an earlier catalog, hold a snapshot of it meanwhile. */
  public synchronized void change(UnaryOperator<Catalog> change) {
    requireActive();
    Snapshot previous = working;
    working = Snapshot.of(change.apply(previous.catalog()), files);
    changed = true;
    previous.close();
  }

  /** Starts adding rows to a table. One append runs at a time. */
  public synchronized TableAppend append(QualifiedName table) {
    requireActive();
    return new TableAppend(this, catalog().table(table), files, options);
  }

  /** Makes the changes durable and visible. The transaction ends whether or not that succeeds. */
  public synchronized void commit() {
    requireActive();
    try {
      if (changed) {
        store.commit(working);
      }
    } finally {
      close();
    }
  }

  /** Ends the transaction, and drops what was not committed. */
  @Override
  public synchronized void close() {
    if (!ended) {
      ended = true;
      working.close();
      store.endTransaction();
    }
  }

  private void requireActive() {
    if (ended) {
      throw new AshlarException(SqlState.INVALID_TRANSACTION_STATE, "the transaction has ended");
    }
  }
}
