/**
 * Parses queries with Calcite's grammar, fed with tokens in which Ashlar's dialect is restated.
 * Internal.
 */
@NullMarked
package dev.ashlar.sql.parse;

import org.jspecify.annotations.NullMarked;
