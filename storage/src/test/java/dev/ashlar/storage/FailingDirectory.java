package dev.ashlar.storage;

import dev.ashlar.storage.file.Directory;
import dev.ashlar.storage.file.LocalDirectory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A folder that fails from a chosen step on, as if the process had died there. */
final class FailingDirectory implements Directory {
  private final Directory real;
  private final AtomicInteger stepsLeft;

  FailingDirectory(Path folder, AtomicInteger stepsLeft) {
    this.real = new LocalDirectory(folder);
    this.stepsLeft = stepsLeft;
  }

  @Override
  public List<String> list() throws IOException {
    return real.list();
  }

  @Override
  public void write(String name, List<ByteBuffer> contents) throws IOException {
    if (stepsLeft.get() == 0) {
      real.write(name, contents.subList(0, 1));
    }
    step();
    real.write(name, contents);
  }

  @Override
  public MemorySegment map(String name, Arena arena) throws IOException {
    return real.map(name, arena);
  }

  @Override
  public void rename(String from, String to) throws IOException {
    step();
    real.rename(from, to);
  }

  @Override
  public void delete(String name) throws IOException {
    step();
    real.delete(name);
  }

  @Override
  public void sync() throws IOException {
    step();
    real.sync();
  }

  @Override
  public String describe(String name) {
    return real.describe(name);
  }

  private void step() throws IOException {
    if (stepsLeft.getAndDecrement() <= 0) {
      throw new IOException("injected failure");
    }
  }
}
