/** Values and types as the caller's Java code has them. Internal. */
@NullMarked
package dev.ashlar.engine.value;

import org.jspecify.annotations.NullMarked;
