/**
 * Moves morsels across threads, and meters, bounds and stops the operators. Internal.
 *
 * <p>Opening an operator does all that must precede its first row, such as filling a hash table,
 * and returns a {@code BatchSource}. Each thread then pulls batches through its own chain of
 * readers.
 */
@NullMarked
package dev.ashlar.exec.driver;

import org.jspecify.annotations.NullMarked;
