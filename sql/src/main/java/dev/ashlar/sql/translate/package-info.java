/**
 * Translates relational algebra to a plan, turning subqueries and set operations into joins.
 * Internal.
 */
@NullMarked
package dev.ashlar.sql.translate;

import org.jspecify.annotations.NullMarked;
