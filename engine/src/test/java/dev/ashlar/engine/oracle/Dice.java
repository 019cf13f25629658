package dev.ashlar.engine.oracle;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  boolean oneIn(int odds) {
    return below(odds) == 0;
  }

  <T> T pick(List<T> items) {
    return items.get(below(items.size()));
  }

  String pick(String... items) {
    return pick(List.of(items));
  }

  /** Returns {@code text} once in so many times, and otherwise nothing. */
  String maybe(int odds, String text) {
    return oneIn(odds) ? text : "";
  }
}
