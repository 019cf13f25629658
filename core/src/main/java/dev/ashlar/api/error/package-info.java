/** The one exception that Ashlar throws, and its codes. Part of the public surface. */
@NullMarked
package dev.ashlar.api.error;

import org.jspecify.annotations.NullMarked;
