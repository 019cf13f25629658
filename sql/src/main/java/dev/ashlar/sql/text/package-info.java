/** Works on SQL at the level of tokens, without loading the parser. Internal. */
@NullMarked
package dev.ashlar.sql.text;

import org.jspecify.annotations.NullMarked;
