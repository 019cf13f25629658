/** The operators that pass rows on as they come, and hold none back. Internal. */
@NullMarked
package dev.ashlar.exec.streaming;

import org.jspecify.annotations.NullMarked;
