/** Compiles SQL text to statements and plans. No Calcite type leaves this module. Internal. */
@NullMarked
package dev.ashlar.sql;

import org.jspecify.annotations.NullMarked;
