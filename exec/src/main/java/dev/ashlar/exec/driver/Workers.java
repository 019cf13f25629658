package dev.ashlar.exec.driver;

import dev.ashlar.api.error.AshlarException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The threads that all statements share. An idle one ends by itself. */
public final class Workers {
  /** Unbounded, since a worker may wait for workers of its own; each statement bounds its share. */
  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("ashlar-worker-", 1).daemon().factory());

  private Workers() {}

  static CompletableFuture<Void> start(Runnable task) {
    return CompletableFuture.runAsync(task, POOL);
  }

  /** Runs a task for each number below {@code count}, one of them here, and waits for them all. */
  static void runAll(int count, IntConsumer task) {
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    IntConsumer guarded =
        worker -> {
          try {
            task.accept(worker);
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    List<CompletableFuture<Void>> others = new ArrayList<>();
    for (int i = 1; i < count; i++) {
      int worker = i;
      others.add(start(() -> guarded.accept(worker)));
    }
    guarded.accept(0);
    awaitAll(others);
    Throwable first = failure.get();
    if (first != null) {
      throw AshlarException.from(first);
    }
  }

  static void awaitAll(List<CompletableFuture<Void>> tasks) {
    Meter waiting = Meter.chargeTo(null);
    try {
      tasks.forEach(CompletableFuture::join);
    } finally {
      Meter.resume(waiting);
    }
  }
}
