package dev.ashlar.api;

/**
 * A column of a result or a table.
 *
 * @param precision the digits of a DECIMAL, or the most characters of a VARCHAR; otherwise 0
 * @param nullable false only for a table's column that refuses NULL
 */
public record Column(String name, ColumnType type, int precision, int scale, boolean nullable) {
  /** Returns the type as SQL spells it, such as {@code DECIMAL(18,2)}. */
  public String typeName() {
    if (type == ColumnType.DECIMAL) {
      return "DECIMAL(" + precision + "," + scale + ")";
    }
    return precision == 0 ? type.name() : type.name() + "(" + precision + ")";
  }
}
