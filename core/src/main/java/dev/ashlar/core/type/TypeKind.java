package dev.ashlar.core.type;

/** A SQL type without its precision and scale. */
public enum TypeKind {
  /** 0 or 1. */
  BOOLEAN,
  TINYINT,
  SMALLINT,
  INTEGER,
  BIGINT,
  /** NaN equals itself and is above every other value; the two zeros are equal. */
  DOUBLE,
  /** The unscaled value. */
  DECIMAL,
  /** Ordered by code point, which is the order of the UTF-8 bytes. */
  VARCHAR,
  /** Days since 1970-01-01. */
  DATE,
  /** Microseconds since midnight. */
  TIME,
  /** Microseconds since 1970-01-01 00:00, in no time zone. */
  TIMESTAMP
}
