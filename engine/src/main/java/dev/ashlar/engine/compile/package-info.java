/** From a statement's text to its compiled form: tokens, the plan cache and parameters. Internal. */
@NullMarked
package dev.ashlar.engine.compile;

import org.jspecify.annotations.NullMarked;
