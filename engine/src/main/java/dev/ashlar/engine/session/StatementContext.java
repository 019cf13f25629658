package dev.ashlar.engine.session;

import dev.ashlar.core.control.Cancellation;
import dev.ashlar.core.control.Progress;
import dev.ashlar.exec.Execution;
import dev.ashlar.exec.ExecutionSettings;
import dev.ashlar.exec.expr.Bindings;
import dev.ashlar.storage.Snapshot;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one statement runs with. */
public final class StatementContext {
  private final ExecutionSettings settings;
  private final Cancellation cancellation;
  private final Progress progress = new Progress();
  private final LocalDateTime now =
      LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MICROS);
  private @Nullable Execution first;

  public StatementContext(ExecutionSettings settings, Cancellation cancellation) {
    this.settings = settings;
    this.cancellation = cancellation;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public Progress progress() {
    return progress;
  }

  /** Starts an execution, which the caller closes. {@code parameters} are already bound. */
  public Execution newExecution(Snapshot snapshot, List<@Nullable Object> parameters) {
    Execution execution =
        new Execution(snapshot, settings, new Bindings(parameters, now), cancellation, progress);
    first = first == null ? execution : first;
    return execution;
  }

  /** Returns the execution of the statement's own plan, as against the checks that follow it. */
  public Optional<Execution> mainExecution() {
    return Optional.ofNullable(first);
  }
}
