/** Open databases and their sessions: what stands behind the Java API and JDBC. Internal. */
@NullMarked
package dev.ashlar.engine;

import org.jspecify.annotations.NullMarked;
