package dev.ashlar.exec.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ashlar.core.type.DataType;
import dev.ashlar.exec.plan.Comparison;
import dev.ashlar.exec.plan.Expr;
import dev.ashlar.exec.plan.JoinKey;
import dev.ashlar.exec.plan.JoinKind;
import dev.ashlar.exec.plan.Plan;
import dev.ashlar.storage.StoreOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JoinTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void agreesWithANestedLoopWhicheverSideIsHeld(JoinKind kind) {
    SplittableRandom random = new SplittableRandom(kind.ordinal());
    Set<String> notes = new HashSet<>();
    try (TestDatabase database =
        new TestDatabase(folder, StoreOptions.DEFAULT, 3, Long.MAX_VALUE)) {
      for (int round = 0; round < 40; round++) {
        int distinct = random.nextBoolean() ? 12 : 2000;
        List<List<Object>> large = Samples.rows(random, round == 0 ? 0 : 3200, distinct);
        List<List<Object>> small = Samples.rows(random, random.nextInt(20), distinct);
        List<List<Object>> left = round % 2 == 0 ? large : small;
        List<List<Object>> right = round % 2 == 0 ? small : large;
        List<JoinKey> keys =
            Samples.someColumns(random, 2).stream()
                .skip(round % 9 == 0 ? 2 : 0)
                .map(c -> new JoinKey(Samples.column(c), Samples.column(c), random.nextInt(3) == 0))
                .toList();
        boolean residual = random.nextBoolean();
        Expr less =
            new Expr.Compare(
                Comparison.LESS, Samples.column(0), new Expr.Column(5, DataType.INTEGER));
        Plan join =
            new Plan.Join(
                kind,
                new ListTable(Samples.TYPES, left).scan(),
                database.load("t" + round, Samples.TYPES, List.of(), right),
                keys,
                residual ? less : Expr.TRUE);

        assertThat(Samples.bag(database.run(join)))
            .isEqualTo(Samples.bag(nestedLoop(kind, left, right, keys, residual)));
        notes.add(database.notes());
      }
    }
    assertThat(notes.toString())
        .contains("left side", "right side", "an array", "a hash table", "unique", "every pair");
  }

  private static List<List<Object>> nestedLoop(
      JoinKind kind,
      List<List<Object>> left,
      List<List<Object>> right,
      List<JoinKey> keys,
      boolean residual) {
    List<Object> nulls = Collections.nCopies(Samples.TYPES.size(), null);
    List<List<Object>> result = new ArrayList<>();
    for (List<Object> row : left) {
      List<List<Object>> partners =
          right.stream().filter(other -> matches(row, other, keys, residual)).toList();
      if (kind.returnsRight()) {
        partners.forEach(other -> result.add(pair(row, other)));
      } else if (partners.isEmpty() == (kind == JoinKind.ANTI)) {
        result.add(row);
      }
      if (partners.isEmpty() && (kind == JoinKind.LEFT || kind == JoinKind.FULL)) {
        result.add(pair(row, nulls));
      }
    }
    if (kind == JoinKind.RIGHT || kind == JoinKind.FULL) {
      right.stream()
          .filter(other -> left.stream().noneMatch(row -> matches(row, other, keys, residual)))
          .forEach(other -> result.add(pair(nulls, other)));
    }
    return result;
  }

  private static boolean matches(
      List<Object> left, List<Object> right, List<JoinKey> keys, boolean residual) {
    for (JoinKey key : keys) {
      int column = ((Expr.Column) key.left()).index();
      if (!Objects.equals(left.get(column), right.get(column))
          || (left.get(column) == null && !key.nullsMatch())) {
        return false;
      }
    }
    return !residual || (left.get(0) instanceof Long a && right.get(0) instanceof Long b && a < b);
  }

  private static List<Object> pair(List<Object> left, List<Object> right) {
    return Stream.concat(left.stream(), right.stream()).toList();
  }
}
