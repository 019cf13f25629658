/** SQL types and the ways their values are held. Internal. */
@NullMarked
package dev.ashlar.core.type;

import org.jspecify.annotations.NullMarked;
