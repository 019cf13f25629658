/** Reads and writes CSV. Internal. */
@NullMarked
package dev.ashlar.formats.csv;

import org.jspecify.annotations.NullMarked;
