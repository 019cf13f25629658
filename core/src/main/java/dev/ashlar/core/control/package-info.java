/** What bounds and watches a running statement: memory, time and progress. Internal. */
@NullMarked
package dev.ashlar.core.control;

import org.jspecify.annotations.NullMarked;
