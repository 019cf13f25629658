package dev.ashlar.cli;

import dev.ashlar.api.Session;
import dev.ashlar.cli.output.TerminalText;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;

/** A progress bar that follows the statements of a session. */
final class LoadProgress implements AutoCloseable {
  private static final int STEPS = 100;
  private static final int INTERVAL_MILLIS = 100;

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());
  private final ProgressBar bar;

  @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer ends the task.
  LoadProgress(String task, Session session, Streams streams) {
    bar =
        new ProgressBarBuilder()
            .setTaskName(TerminalText.harmless(task))
            .setInitialMax(STEPS)
            .setUpdateIntervalMillis(INTERVAL_MILLIS)
            .setConsumer(new ConsoleProgressBarConsumer(streams.err()))
            .continuousUpdate()
            .hideEta()
            .clearDisplayOnFinish()
            .build();
    timer.scheduleWithFixedDelay(
        () -> bar.stepTo((long) (STEPS * session.progress())),
        0,
        INTERVAL_MILLIS,
        TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    timer.close();
    bar.close();
  }
}
