package dev.ashlar.sql.typing;

import dev.ashlar.core.type.Temporals;
import java.util.Optional;
import java.util.stream.Stream;

/** A unit of an interval, as a multiple of one of the three measures that do not convert. */
public enum IntervalUnit {
  MICROSECOND(Measure.MICROS, 1),
  MILLISECOND(Measure.MICROS, 1000),
  SECOND(Measure.MICROS, Temporals.MICROS_PER_SECOND),
  MINUTE(Measure.MICROS, 60 * Temporals.MICROS_PER_SECOND),
  HOUR(Measure.MICROS, 3600 * Temporals.MICROS_PER_SECOND),
  DAY(Measure.DAYS, 1),
  WEEK(Measure.DAYS, 7),
  MONTH(Measure.MONTHS, 1),
  QUARTER(Measure.MONTHS, 3),
  YEAR(Measure.MONTHS, 12);

  /** In the order in which the parts of an interval are added. */
  enum Measure {
    MONTHS,
    DAYS,
    MICROS
  }

  final Measure measure;
  final long size;

  IntervalUnit(Measure measure, long size) {
    this.measure = measure;
    this.size = size;
  }

  /** Finds a unit by its name, singular or plural. */
  public static Optional<IntervalUnit> named(String name) {
    return Stream.of(values())
        .filter(unit -> name.equalsIgnoreCase(unit.name()) || name.equalsIgnoreCase(unit + "S"))
        .findFirst();
  }
}
