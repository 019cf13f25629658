/** Values to text and back, for casts, files and the command line. Internal. */
@NullMarked
package dev.ashlar.core.text;

import org.jspecify.annotations.NullMarked;
