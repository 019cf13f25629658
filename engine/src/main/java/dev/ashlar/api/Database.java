package dev.ashlar.api;

import dev.ashlar.engine.EngineDatabase;
import java.nio.file.Path;

/** An open database. Any thread may use it. */
public interface Database extends AutoCloseable {
  /**
   * Opens the database in a folder, which is made on first use. One process may open a folder any
   * number of times; a second process is refused until all of those are closed.
   */
  static Database open(Path folder) {
    return EngineDatabase.open(folder);
  }

  /** Opens an empty database that is deleted when it is closed. */
  static Database temporary() {
    return EngineDatabase.temporary();
  }

  /** Starts a session, with its own settings and transaction. */
  Session connect();

  /** Closes the sessions that {@link #connect} gave, which stops their statements. */
  @Override
  void close();
}
