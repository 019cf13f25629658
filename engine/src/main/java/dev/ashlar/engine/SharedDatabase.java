package dev.ashlar.engine;

import dev.ashlar.engine.compile.PlanCache;
import dev.ashlar.storage.Store;
import dev.ashlar.storage.StoreOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The one store and plan cache that a process has for a folder, kept open while anyone uses it. */
final class SharedDatabase {
  /** By real path. Also the lock for every count of users. */
  private static final Map<Path, SharedDatabase> OPEN = new HashMap<>();

  private final Path folder;
  private final Store store;
  private final PlanCache plans = new PlanCache();
  private final boolean temporary;
  private int users;

  private SharedDatabase(Path folder, Store store, boolean temporary) {
    this.folder = folder;
    this.store = store;
    this.temporary = temporary;
  }

  /** {@code options} count only where the folder is not open yet. */
  static SharedDatabase acquire(Path folder, StoreOptions options, boolean temporary)
      throws IOException {
    synchronized (OPEN) {
      SharedDatabase database = Files.exists(folder) ? OPEN.get(folder.toRealPath()) : null;
      if (database == null) {
        Store store = Store.open(folder, options);
        database = new SharedDatabase(store.folder(), store, temporary);
        OPEN.put(database.folder, database);
      }
      database.users++;
      return database;
    }
  }

  Store store() {
    return store;
  }

  PlanCache plans() {
    return plans;
  }

  void release() {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(folder);
        store.close();
        if (temporary) {
          TemporaryFolders.delete(folder);
        }
      }
    }
  }
}
