package dev.ashlar.core.vector;

import dev.ashlar.core.type.Layout;

/** Text. One column may arrive in either form, and the form may change from batch to batch. */
public sealed interface TextVector extends Vector permits PlainTextVector, CodedTextVector {
  /** Returns the text of a row that is not NULL. */
  String string(int row);

  /** Returns the same values with their bytes spelled out. */
  PlainTextVector plain();

  @Override
  default Layout layout() {
    return Layout.TEXT;
  }
}
