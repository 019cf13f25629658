/**
 * From a statement's text and parameters to something that can run, by way of the plan cache.
 * Internal.
 */
@NullMarked
package dev.ashlar.engine.compile;

import org.jspecify.annotations.NullMarked;
