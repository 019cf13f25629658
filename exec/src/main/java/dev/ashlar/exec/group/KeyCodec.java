package dev.ashlar.exec.group;

import dev.ashlar.core.type.DataType;
import dev.ashlar.core.type.Layout;
import dev.ashlar.core.vector.CodedTextVector;
import dev.ashlar.core.vector.DoubleVector;
import dev.ashlar.core.vector.LongVector;
import dev.ashlar.core.vector.OrderKeys;
import dev.ashlar.core.vector.TextVector;
import dev.ashlar.core.vector.Vector;
import dev.ashlar.core.vector.WideVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/**
 * Turns keys of any type into <em>words</em>, longs that are equal where the keys are, and back. A
 * wide decimal takes two words, of which the second holds the low bits. For one thread.
 */
public final class KeyCodec {
  private final List<Layout> layouts;
  private final List<TextKeys> texts = new ArrayList<>();

  public KeyCodec(List<DataType> types) {
    layouts = types.stream().map(DataType::layout).toList();
    for (int i = Collections.frequency(layouts, Layout.TEXT); i > 0; i--) {
      texts.add(new TextKeys());
    }
  }

  public int wordCount() {
    return layouts.size() + Collections.frequency(layouts, Layout.WIDE);
  }

  public List<LongVector> encode(List<Vector> keys) {
    List<LongVector> words = new ArrayList<>();
    int text = 0;
    for (Vector key : keys) {
      switch (key) {
        case LongVector _, DoubleVector _ -> words.add(OrderKeys.of(key));
        case WideVector wide -> {
          words.add(new LongVector(wide.high(), wide.nulls(), wide.size()));
          words.add(new LongVector(wide.low(), wide.nulls(), wide.size()));
        }
        case TextVector values -> words.add(texts.get(text++).encode(values));
      }
    }
    return words;
  }

  public List<Vector> decode(List<LongVector> words) {
    List<Vector> keys = new ArrayList<>();
    Iterator<LongVector> nextWord = words.iterator();
    Iterator<TextKeys> nextText = texts.iterator();
    for (Layout layout : layouts) {
      LongVector word = nextWord.next();
      keys.add(
          switch (layout) {
            case LONG -> word;
            case DOUBLE -> OrderKeys.toDoubles(word);
            case WIDE ->
                new WideVector(word.values(), nextWord.next().values(), word.nulls(), word.size());
            case TEXT -> new CodedTextVector(word, nextText.next().dictionary());
          });
    }
    return keys;
  }

  public long bytes() {
    long bytes = 0;
    for (TextKeys text : texts) {
      bytes += text.bytes();
    }
    return bytes;
  }
}
