/** The rival in the measurement of start-up that {@code bench/startup} makes. Internal. */
@NullMarked
package dev.ashlar.bench.startup;

import org.jspecify.annotations.NullMarked;
