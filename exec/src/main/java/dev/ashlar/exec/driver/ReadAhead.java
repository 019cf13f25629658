package dev.ashlar.exec.driver;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.core.source.BatchReader;
import dev.ashlar.core.source.BatchSource;
import dev.ashlar.core.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Threads that read morsels into queues, as far ahead of one consumer as a number of bytes. */
final class ReadAhead {
  /** Counted for each batch, so that batches without columns fill the queues too. */
  private static final int BATCH_OVERHEAD_BYTES = 1024;

  private static final class Morsel {
    final Queue<Batch> batches = new ArrayDeque<>();
    boolean ended;
    @Nullable Throwable failure;
  }

  private final BatchSource source;
  private final long maxBytes;
  private final List<CompletableFuture<Void>> workers = new ArrayList<>();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition hasRows = lock.newCondition();
  private final Condition hasRoom = lock.newCondition();

  /** The morsels that are started and not yet consumed, in order. */
  private final Deque<Morsel> open = new ArrayDeque<>();

  private int nextMorsel;
  private long queuedBytes;
  private boolean stopped;

  ReadAhead(BatchSource source, int firstMorsel, long maxBytes) {
    this.source = source;
    this.nextMorsel = firstMorsel;
    this.maxBytes = maxBytes;
  }

  void start(int threads) {
    for (int i = Math.min(threads, source.morselCount() - nextMorsel); i > 0; i--) {
      workers.add(Workers.start(this::work));
    }
  }

  /** Returns the next batch in order. A failure is thrown when its turn comes. */
  @Nullable Batch next() {
    Meter waiting = Meter.chargeTo(null);
    lock.lock();
    try {
      while (!open.isEmpty() || nextMorsel < source.morselCount()) {
        Morsel head = open.peek();
        if (head == null || (head.batches.isEmpty() && !head.ended)) {
          hasRoom.signalAll();
          hasRows.awaitUninterruptibly();
        } else if (!head.batches.isEmpty()) {
          return take(head);
        } else if (head.failure != null) {
          throw AshlarException.from(head.failure);
        } else {
          open.remove();
        }
      }
      return null;
    } finally {
      lock.unlock();
      Meter.resume(waiting);
    }
  }

  /** Returns once every thread has let go of the source. */
  void stop() {
    locked(() -> {
      stopped = true;
      hasRoom.signalAll();
    });
    Workers.awaitAll(workers);
  }

  private Batch take(Morsel head) {
    Batch batch = head.batches.remove();
    queuedBytes -= weight(batch);
    if (queuedBytes < maxBytes / 2) {
      hasRoom.signalAll();
    }
    return batch;
  }

  private void work() {
    BatchReader reader = null;
    Morsel morsel = new Morsel();
    try {
      for (int number; (number = claim(morsel)) >= 0; morsel = new Morsel()) {
        reader = reader == null ? source.openReader() : reader;
        reader.start(number);
        Batch batch = reader.next();
        while (batch != null && offer(morsel, batch.copy())) {
          batch = reader.next();
        }
        end(morsel, null);
      }
    } catch (RuntimeException | Error e) {
      end(morsel, e);
    } finally {
      if (reader != null) {
        reader.close();
      }
    }
  }

  /** Queues {@code morsel} as the next to be read and returns its number, or -1 if none is left. */
  private int claim(Morsel morsel) {
    lock.lock();
    try {
      if (stopped || nextMorsel == source.morselCount()) {
        return -1;
      }
      open.add(morsel);
      return nextMorsel++;
    } finally {
      lock.unlock();
    }
  }

  /** Waits for room, which there always is for the batch that the consumer needs next. */
  @SuppressWarnings("ReferenceEquality")
  private boolean offer(Morsel morsel, Batch batch) {
    lock.lock();
    try {
      while (!stopped
          && queuedBytes >= maxBytes
          && !(morsel == open.peek() && morsel.batches.isEmpty())) {
        hasRoom.awaitUninterruptibly();
      }
      morsel.batches.add(batch);
      queuedBytes += weight(batch);
      hasRows.signal();
      return !stopped;
    } finally {
      lock.unlock();
    }
  }

  private void end(Morsel morsel, @Nullable Throwable failure) {
    locked(() -> {
      morsel.ended = true;
      morsel.failure = failure;
      hasRows.signal();
    });
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  private static long weight(Batch batch) {
    return batch.bytes() + BATCH_OVERHEAD_BYTES;
  }
}
