/** The results that statements give. Internal. */
@NullMarked
package dev.ashlar.engine.result;

import org.jspecify.annotations.NullMarked;
