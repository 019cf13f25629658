/** A database folder: snapshots for many readers, and transactions for one writer. Internal. */
@NullMarked
package dev.ashlar.storage;

import org.jspecify.annotations.NullMarked;
