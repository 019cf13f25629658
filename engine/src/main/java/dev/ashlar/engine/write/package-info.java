/** The statements that change a database, and the appender. Internal. */
@NullMarked
package dev.ashlar.engine.write;

import org.jspecify.annotations.NullMarked;
