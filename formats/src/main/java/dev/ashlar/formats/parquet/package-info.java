/** Reads and writes flat Parquet files, through Hardwood. Internal. */
@NullMarked
package dev.ashlar.formats.parquet;

import org.jspecify.annotations.NullMarked;
