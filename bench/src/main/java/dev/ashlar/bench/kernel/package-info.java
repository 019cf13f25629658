/** JMH benchmarks of each Vector API kernel beside its scalar twin. Internal. */
@NullMarked
package dev.ashlar.bench.kernel;

import org.jspecify.annotations.NullMarked;
