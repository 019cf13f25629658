/** Numbers the distinct combinations of some key columns. Internal. */
@NullMarked
package dev.ashlar.exec.group;

import org.jspecify.annotations.NullMarked;
