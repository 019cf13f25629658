/** How rows are handed from files, tables and operators to whatever reads them. Internal. */
@NullMarked
package dev.ashlar.core.source;

import org.jspecify.annotations.NullMarked;
