/** A session's state: its settings and its transaction. Internal. */
@NullMarked
package dev.ashlar.engine.session;

import org.jspecify.annotations.NullMarked;
