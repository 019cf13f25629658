/** The way in to reading and writing files, whatever their format. Internal. */
@NullMarked
package dev.ashlar.formats;

import org.jspecify.annotations.NullMarked;
