package dev.ashlar.storage;

import dev.ashlar.core.vector.Batch;
import dev.ashlar.core.vector.Recoder;
import dev.ashlar.core.vector.TextVector;
import dev.ashlar.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts the text columns of batches into a table's dictionary codes. For one thread. */
public final class TextCoder {
  private record Column(int index, GrowingDictionary dictionary, Recoder recoder, long[] codes) {}

  private final List<Column> textColumns = new ArrayList<>();

  TextCoder(Map<Integer, GrowingDictionary> dictionaries) {
    dictionaries.forEach((index, dictionary) ->
        textColumns.add(new Column(index, dictionary, new Recoder(), new long[Batch.MAX_ROWS])));
  }

  /** Returns the same rows, in a batch that holds until the next call. */
  public Batch encode(Batch batch) {
    List<Vector> columns = new ArrayList<>(batch.columns());
    for (Column column : textColumns) {
      TextVector texts = (TextVector) batch.column(column.index);
      columns.set(column.index, column.dictionary.encode(texts, column.recoder, column.codes));
    }
    return new Batch(columns, batch.size());
  }
}
