package dev.ashlar.jdbc;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import org.jspecify.annotations.Nullable;

/**
 * Converts between {@code java.time} and JDBC's older classes, which are instants: the value on the
 * wall clock of a calendar's zone, or with no calendar the JVM's.
 */
@SuppressWarnings("JavaUtilDate")
final class JdbcTemporals {
  private JdbcTemporals() {}

  static Timestamp timestamp(LocalDateTime value, @Nullable Calendar calendar) {
    if (calendar == null) {
      return Timestamp.valueOf(value);
    }
    // The older classes count days before 1582 by the Julian calendar, and so does this one.
    Calendar clock = new GregorianCalendar(calendar.getTimeZone());
    clock.clear();
    clock.set(
        value.getYear(),
        value.getMonthValue() - 1,
        value.getDayOfMonth(),
        value.getHour(),
        value.getMinute(),
        value.getSecond());
    Timestamp timestamp = new Timestamp(clock.getTimeInMillis());
    timestamp.setNanos(value.getNano());
    return timestamp;
  }

  static Date date(LocalDate value, @Nullable Calendar calendar) {
    return calendar == null
        ? Date.valueOf(value)
        : new Date(timestamp(value.atStartOfDay(), calendar).getTime());
  }

  static Time time(LocalTime value, @Nullable Calendar calendar) {
    return new Time(timestamp(value.atDate(LocalDate.EPOCH), calendar).getTime());
  }

  static LocalDateTime local(Timestamp value, @Nullable Calendar calendar) {
    if (calendar == null) {
      return value.toLocalDateTime();
    }
    Calendar clock = new GregorianCalendar(calendar.getTimeZone());
    clock.setTimeInMillis(value.getTime());
    return LocalDateTime.of(
        clock.get(Calendar.YEAR),
        clock.get(Calendar.MONTH) + 1,
        clock.get(Calendar.DAY_OF_MONTH),
        clock.get(Calendar.HOUR_OF_DAY),
        clock.get(Calendar.MINUTE),
        clock.get(Calendar.SECOND),
        value.getNanos());
  }

  static LocalDate local(Date value, @Nullable Calendar calendar) {
    return local(new Timestamp(value.getTime()), calendar).toLocalDate();
  }

  static LocalTime local(Time value, @Nullable Calendar calendar) {
    return local(new Timestamp(value.getTime()), calendar).toLocalTime();
  }
}
