/** Joins. Internal. */
@NullMarked
package dev.ashlar.exec.join;

import org.jspecify.annotations.NullMarked;
