/** What a database holds, as immutable values. Internal. */
@NullMarked
package dev.ashlar.storage.catalog;

import org.jspecify.annotations.NullMarked;
