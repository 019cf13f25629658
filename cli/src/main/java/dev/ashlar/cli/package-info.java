/** The commands of {@code ./ashlar}, built on {@code dev.ashlar.api} alone. Internal. */
@NullMarked
package dev.ashlar.cli;

import org.jspecify.annotations.NullMarked;
