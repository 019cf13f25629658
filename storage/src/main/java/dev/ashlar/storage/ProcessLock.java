package dev.ashlar.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps other processes out of a database, and tells them who is in it. */
final class ProcessLock implements Closeable {
  private static final String FILE_NAME = "lock";
  private static final int MAX_NOTE_BYTES = 1024;

  /** POSIX drops a lock when its process closes any handle on the file, so never open a second. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel file;

  private ProcessLock(Path folder, FileChannel file) {
    this.folder = folder;
    this.file = file;
  }

  /** Locks a folder, given by its real path. The system lets go if the process dies. */
  static ProcessLock acquire(Path folder) throws IOException {
    if (!HELD.add(folder)) {
      throw inUse(folder, "this process");
    }
    ProcessLock lock;
    try {
      lock =
          new ProcessLock(folder, FileChannel.open(folder.resolve(FILE_NAME), CREATE, READ, WRITE));
    } catch (IOException e) {
      HELD.remove(folder);
      throw e;
    }
    try {
      lock.take();
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      file.close();
    } finally {
      HELD.remove(folder);
    }
  }

  private void take() throws IOException {
    // The locked byte lies past the note, which stays readable where locks are mandatory.
    if (file.tryLock(Integer.MAX_VALUE, 1, false) == null) {
      ByteBuffer note = ByteBuffer.allocate(MAX_NOTE_BYTES);
      String holder =
          file.read(note) > 0 ? UTF_8.decode(note.flip()).toString() : "another process";
      throw inUse(folder, holder);
    }
    file.truncate(0).write(UTF_8.encode(describeThisProcess()));
  }

  /** Names the program but not its arguments, which may hold secrets. */
  private static String describeThisProcess() {
    String program = System.getProperty("sun.java.command", "java").split(" ", 2)[0];
    return "process "
        + ProcessHandle.current().pid()
        + " ("
        + program
        + ", user "
        + System.getProperty("user.name")
        + ") since "
        + Instant.ofEpochSecond(Instant.now().getEpochSecond());
  }

  private static AshlarException inUse(Path folder, String holder) {
    return new AshlarException(
        SqlState.IN_USE,
        "the database %s is held by %s; only one process can open it, so close it there first"
            .formatted(folder, holder));
  }
}
