/** Sorting, in memory and on disk, and top-N. Internal. */
@NullMarked
package dev.ashlar.exec.sort;

import org.jspecify.annotations.NullMarked;
