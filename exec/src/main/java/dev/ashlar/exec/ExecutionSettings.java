package dev.ashlar.exec;

import java.nio.file.Path;

/**
 * What one statement may use.
 *
 * @param memoryLimit in bytes; the process's own budget caps it
 */
public record ExecutionSettings(int threads, long memoryLimit, Path spillFolder) {}
