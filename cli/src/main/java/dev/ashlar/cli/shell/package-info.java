/** The interactive shell: line editing, history and completion. Internal. */
@NullMarked
package dev.ashlar.cli.shell;

import org.jspecify.annotations.NullMarked;
