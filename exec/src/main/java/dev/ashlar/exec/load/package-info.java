/** Stores the rows of a plan in a table. Internal. */
@NullMarked
package dev.ashlar.exec.load;

import org.jspecify.annotations.NullMarked;
