/** The innermost loops, each written with the Vector API and as a scalar twin. Internal. */
@NullMarked
package dev.ashlar.core.kernel;

import org.jspecify.annotations.NullMarked;
