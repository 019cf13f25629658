/**
 * The Java API, which starts at {@link dev.ashlar.api.Database}. Every failure is an {@link
 * dev.ashlar.api.error.AshlarException}. Part of the public surface. Only Ashlar implements its
 * interfaces, so they may gain methods.
 */
@NullMarked
package dev.ashlar.api;

import org.jspecify.annotations.NullMarked;
