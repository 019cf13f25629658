/** Writes results and errors as text. Internal. */
@NullMarked
package dev.ashlar.cli.output;

import org.jspecify.annotations.NullMarked;
