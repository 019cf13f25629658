/**
 * Has Calcite resolve a normalised query's names and convert it to relational algebra. Internal.
 */
@NullMarked
package dev.ashlar.sql.bind;

import org.jspecify.annotations.NullMarked;
