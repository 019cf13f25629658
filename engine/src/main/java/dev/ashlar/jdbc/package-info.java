/** The JDBC driver. Internal, but for the name of {@link dev.ashlar.jdbc.AshlarDriver}. */
@NullMarked
package dev.ashlar.jdbc;

import org.jspecify.annotations.NullMarked;
