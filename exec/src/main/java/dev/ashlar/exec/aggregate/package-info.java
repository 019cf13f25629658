/** Grouped aggregation: the operator, and the running state of each function. Internal. */
@NullMarked
package dev.ashlar.exec.aggregate;

import org.jspecify.annotations.NullMarked;
