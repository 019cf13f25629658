package dev.ashlar.core.vector;

import org.jspecify.annotations.Nullable;

/** Text as codes into a dictionary. The codes are longs, so the integer kernels serve them too. */
public record CodedTextVector(LongVector codes, TextDictionary dictionary) implements TextVector {
  @Override
  public int size() {
    return codes.size();
  }

  @Override
  public boolean @Nullable [] nulls() {
    return codes.nulls();
  }

  @Override
  public PlainTextVector entries() {
    return dictionary.entries();
  }

  @Override
  public int entry(int row) {
    return (int) codes.values()[row];
  }

  @Override
  public PlainTextVector plain() {
    TextBuilder builder = new TextBuilder();
    builder.appendSpelledOut(this);
    return builder.build().plain();
  }

  @Override
  public CodedTextVector withNulls(boolean @Nullable [] nulls) {
    return new CodedTextVector(codes.withNulls(nulls), dictionary);
  }

  @Override
  public CodedTextVector take(int[] rows, int count) {
    return new CodedTextVector(codes.take(rows, count), dictionary);
  }

  @Override
  public CodedTextVector slice(int from, int count) {
    return new CodedTextVector(codes.slice(from, count), dictionary);
  }

  @Override
  public long bytes() {
    return codes.bytes();
  }
}
