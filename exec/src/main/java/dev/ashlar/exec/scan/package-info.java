/** Reads stored tables, doing as little for each block as its zone map allows. Internal. */
@NullMarked
package dev.ashlar.exec.scan;

import org.jspecify.annotations.NullMarked;
