package dev.ashlar.cli;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import picocli.CommandLine.Command;

/** Lists {@code classpath} in the help. The launcher answers it, without starting Java. */
@Command(name = "classpath", description = "Print the class path of the engine and JDBC driver.")
final class ClasspathCommand implements Runnable {
  @Override
  public void run() {
    throw new AshlarException(
        SqlState.INVALID_ARGUMENT,
        "only the launcher knows the class path; run ./ashlar classpath");
  }
}
