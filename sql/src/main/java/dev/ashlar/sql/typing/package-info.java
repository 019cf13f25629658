/**
 * Builds typed expressions, adding the conversions that SQL leaves unsaid. Knows nothing of
 * Calcite. Internal.
 */
@NullMarked
package dev.ashlar.sql.typing;

import org.jspecify.annotations.NullMarked;
