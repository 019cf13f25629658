/** Columns of values in primitive arrays, and the batches they travel in. Internal. */
@NullMarked
package dev.ashlar.core.vector;

import org.jspecify.annotations.NullMarked;
