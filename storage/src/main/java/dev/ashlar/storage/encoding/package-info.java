/** Turns a vector into a compressed block and back, and filters it without decoding. Internal. */
@NullMarked
package dev.ashlar.storage.encoding;

import org.jspecify.annotations.NullMarked;
