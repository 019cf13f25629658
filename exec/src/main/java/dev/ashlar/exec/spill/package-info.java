/** Temporary files for rows that do not fit the memory budget. Internal. */
@NullMarked
package dev.ashlar.exec.spill;

import org.jspecify.annotations.NullMarked;
