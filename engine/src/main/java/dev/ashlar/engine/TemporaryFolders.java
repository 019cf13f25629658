package dev.ashlar.engine;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The folders of temporary databases. One that is never closed goes when the process ends. */
final class TemporaryFolders {
  private static final Set<Path> LIVE = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> LIVE.forEach(TemporaryFolders::delete), "ashlar-clean-up"));
  }

  private TemporaryFolders() {}

  static Path create() throws IOException {
    Path folder = Files.createTempDirectory("ashlar-").toRealPath();
    LIVE.add(folder);
    return folder;
  }

  static void delete(Path folder) {
    if (!LIVE.remove(folder)) {
      return;
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException | UncheckedIOException e) {
      throw new AshlarException(
          SqlState.IO_ERROR, "cannot delete the temporary database " + folder + ": " + e, e);
    }
  }
}
