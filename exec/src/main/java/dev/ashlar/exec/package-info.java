/** Runs a plan against a snapshot: the way into the executor. Internal. */
@NullMarked
package dev.ashlar.exec;

import org.jspecify.annotations.NullMarked;
