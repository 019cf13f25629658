/** Times a workload on Ashlar and on DuckDB through JDBC, and compares the answers. Internal. */
@NullMarked
package dev.ashlar.bench.race;

import org.jspecify.annotations.NullMarked;
