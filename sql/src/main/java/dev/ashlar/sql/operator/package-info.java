/**
 * Ashlar's types and operators as Calcite sees them. Calcite can carry these operators but knows
 * nothing of their meaning, so it cannot fold or simplify by rules other than Ashlar's. Internal.
 */
@NullMarked
package dev.ashlar.sql.operator;

import org.jspecify.annotations.NullMarked;
