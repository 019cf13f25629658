package dev.ashlar.sql.operator;

import dev.ashlar.exec.plan.AggregateFunction;
import dev.ashlar.exec.plan.Comparison;
import dev.ashlar.exec.plan.Expr;
import dev.ashlar.sql.text.Tokens;
import dev.ashlar.sql.typing.Operations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * The operator table of one query. Calcite compares operators by name, ignoring case, so each
 * distinct operation and set of constants is numbered.
 */
public final class Operators {
  private record Key(String operation, Map<Integer, Expr> constants) {}

  private final Operations operations;
  private final Tokens tokens;
  private final Map<Key, ScalarOperator> scalars = new HashMap<>();

  public Operators(Operations operations, Tokens tokens) {
    this.operations = operations;
    this.tokens = tokens;
  }

  public Operations operations() {
    return operations;
  }

  public ScalarOperator constant(Expr value) {
    return scalar(new Key("constant", Map.of(0, value)), _ -> value);
  }

  /**
   * Returns a call that {@code build} will turn into an expression. If every operand is constant,
   * it does so now.
   *
   * @param operation the same for two calls only if {@code build} does the same
   */
  public SqlNode call(
      String operation,
      SqlParserPos pos,
      List<SqlNode> operands,
      Function<List<Expr>, Expr> build) {
    SortedMap<Integer, Expr> constants = new TreeMap<>();
    List<SqlNode> variables = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Expr constant = ScalarOperator.constant(operands.get(i));
      if (constant == null) {
        variables.add(operands.get(i));
      } else {
        constants.put(i, constant);
      }
    }
    Function<List<Expr>, Expr> withConstants =
        given -> {
          List<Expr> all = new ArrayList<>(given);
          constants.forEach(all::add);
          return build.apply(all);
        };
    if (variables.isEmpty()) {
      Expr value = tokens.placing(pos.getColumnNum() - 1, () -> withConstants.apply(List.of()));
      return constant(value).createCall(pos);
    }
    return scalar(new Key(operation, constants), withConstants).createCall(pos, variables);
  }

  public SqlNode aggregate(
      AggregateFunction function,
      boolean distinct,
      SqlParserPos pos,
      SqlNode argument,
      SqlNode filter) {
    return new AggregateOperator(function, distinct, tokens).createCall(pos, argument, filter);
  }

  public SqlNode any(Comparison comparison, SqlParserPos pos, List<SqlNode> values, SqlNode query) {
    List<SqlNode> operands = new ArrayList<>();
    for (SqlNode value : values) {
      // SubqueryTest marks no operand as scalar, so a subquery among the values needs a parent.
      operands.add(
          value.isA(SqlKind.QUERY) ? call("value", pos, List.of(value), List::getFirst) : value);
    }
    operands.add(query);
    return new SubqueryTest(comparison, operations, tokens).createCall(pos, operands);
  }

  private ScalarOperator scalar(Key key, Function<List<Expr>, Expr> build) {
    String name = key.operation() + "#" + scalars.size();
    return scalars.computeIfAbsent(key, _ -> new ScalarOperator(name, build, tokens));
  }
}
