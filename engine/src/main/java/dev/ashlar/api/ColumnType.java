package dev.ashlar.api;

/** The SQL types, each with the class of its values in {@link RowBatch#getObject}. */
public enum ColumnType {
  /** {@code Boolean}. */
  BOOLEAN,
  /** {@code Long}, like every integer type. */
  TINYINT,
  SMALLINT,
  INTEGER,
  BIGINT,
  /** {@code Double}. */
  DOUBLE,
  /** {@code BigDecimal}. */
  DECIMAL,
  /** {@code String}. */
  VARCHAR,
  /** {@code LocalDate}. */
  DATE,
  /** {@code LocalTime}. */
  TIME,
  /** {@code LocalDateTime}. */
  TIMESTAMP;

  public boolean isNumeric() {
    return switch (this) {
      case TINYINT, SMALLINT, INTEGER, BIGINT, DOUBLE, DECIMAL -> true;
      case BOOLEAN, VARCHAR, DATE, TIME, TIMESTAMP -> false;
    };
  }
}
