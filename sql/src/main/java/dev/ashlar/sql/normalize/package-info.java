/**
 * Rewrites a parsed query, before validation, to use only Ashlar's operators and relations.
 * Internal.
 */
@NullMarked
package dev.ashlar.sql.normalize;

import org.jspecify.annotations.NullMarked;
