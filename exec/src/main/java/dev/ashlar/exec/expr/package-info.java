/** Evaluates expressions a batch at a time. Internal. */
@NullMarked
package dev.ashlar.exec.expr;

import org.jspecify.annotations.NullMarked;
