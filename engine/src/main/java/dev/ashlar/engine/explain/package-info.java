/** Writes out a plan, and what it did, for EXPLAIN. Internal. */
@NullMarked
package dev.ashlar.engine.explain;

import org.jspecify.annotations.NullMarked;
