/** What the formats share: options, finding files, naming columns, and errors. Internal. */
@NullMarked
package dev.ashlar.formats.file;

import org.jspecify.annotations.NullMarked;
