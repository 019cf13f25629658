package dev.ashlar.core.source;

import dev.ashlar.core.control.Cancellation;
import dev.ashlar.core.control.Progress;
import dev.ashlar.core.type.Field;
import java.io.Serializable;
import java.util.List;

/** Rows from outside the database, such as a set of files. */
public interface ExternalTable extends Serializable {
  /** Returns what a plan calls this table, such as {@code read_csv('sales.csv')}. */
  String description();

  List<Field> fields();

  /** Returns the number of rows, or a guess where counting means reading them. */
  long estimatedRows();

  /** Opens the given columns, in that order. With no columns, batches still have their sizes. */
  BatchSource open(List<Integer> columns, Cancellation cancellation, Progress progress);
}
