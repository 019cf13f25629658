/** The files of a database: how each is laid out, written and checked. Internal. */
@NullMarked
package dev.ashlar.storage.file;

import org.jspecify.annotations.NullMarked;
