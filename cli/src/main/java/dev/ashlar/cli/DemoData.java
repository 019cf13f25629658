package dev.ashlar.cli;

import dev.ashlar.api.Appender;
import dev.ashlar.api.Session;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.SplittableRandom;

/** Generates a small star: products, and their sales over three years. The same on every run. */
final class DemoData {
  private static final String[] CATEGORIES = {"Bikes", "Camping", "Clothing", "Climbing", "Water"};
  private static final String[] REGIONS = {"North", "South", "East", "West"};
  private static final String[] CHANNELS = {"Web", "Web", "Web", "Shop", "Shop", "Phone"};
  private static final LocalDate FIRST_DAY = LocalDate.of(2022, 1, 1);
  private static final int DAYS = 1096;
  private static final int PRODUCTS = 2000;

  private DemoData() {}

  static void load(Session session, int sales) {
    session
        .execute(
            """
            CREATE TABLE product (
              product_id INTEGER PRIMARY KEY, name VARCHAR, category VARCHAR, price DECIMAL(9,2))\
            """)
        .close();
    session
        .execute(
            """
            CREATE TABLE sales (
              sold DATE, product_id INTEGER, region VARCHAR, channel VARCHAR, quantity INTEGER,
              amount DECIMAL(12,2)) ORDER BY (sold)\
            """)
        .close();
    SplittableRandom random = new SplittableRandom(1);
    long[] cents = random.longs(PRODUCTS, 500, 40_000).toArray();
    try (Appender products = session.appender("main", "product")) {
      for (int id = 0; id < PRODUCTS; id++) {
        String category = CATEGORIES[skewed(random, CATEGORIES.length)];
        products.append(id).append(category + " " + id).append(category);
        products.append(BigDecimal.valueOf(cents[id], 2)).endRow();
      }
      products.commit();
    }
    try (Appender rows = session.appender("main", "sales")) {
      for (int i = 0; i < sales; i++) {
        int product = skewed(random, PRODUCTS);
        int quantity = 1 + skewed(random, 6);
        rows.append(FIRST_DAY.plusDays(DAYS - 1L - skewed(random, DAYS))).append(product);
        rows.append(REGIONS[skewed(random, REGIONS.length)]);
        rows.append(CHANNELS[random.nextInt(CHANNELS.length)]);
        rows.append(quantity).append(BigDecimal.valueOf(quantity * cents[product], 2)).endRow();
      }
      rows.commit();
    }
  }

  /** Returns a number below {@code bound}, and more often a low one. */
  private static int skewed(SplittableRandom random, int bound) {
    int first = random.nextInt(bound);
    return Math.min(first, random.nextInt(bound));
  }
}
