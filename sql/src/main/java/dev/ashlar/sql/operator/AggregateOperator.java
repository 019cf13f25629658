package dev.ashlar.sql.operator;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.core.type.DataType;
import dev.ashlar.exec.plan.AggregateCall;
import dev.ashlar.exec.plan.AggregateFunction;
import dev.ashlar.exec.plan.Expr;
import dev.ashlar.sql.parse.QueryParser;
import dev.ashlar.sql.text.Tokens;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** An aggregate. Its operands are the argument and the FILTER condition, each TRUE if absent. */
public final class AggregateOperator extends SqlAggFunction {
  private final AggregateFunction function;
  private final boolean distinct;
  private final Tokens tokens;

  AggregateOperator(AggregateFunction function, boolean distinct, Tokens tokens) {
    super(
        function + (distinct ? " DISTINCT" : ""),
        null,
        SqlKind.OTHER_FUNCTION,
        null,
        null,
        null,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        Optionality.FORBIDDEN);
    this.function = function;
    this.distinct = distinct;
    this.tokens = tokens;
  }

  public AggregateCall apply(Expr argument, Expr filter) {
    return new AggregateCall(function, argument, distinct, filter);
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    SqlValidatorScope inside = scope.getOperandScope(call);
    validator.deriveType(inside, call.operand(1));
    RelDataType argument = validator.deriveType(inside, call.operand(0));
    return tokens.placing(QueryParser.firstToken(call), () -> resultType(argument));
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding binding) {
    return resultType(binding.getOperandType(0));
  }

  private RelDataType resultType(RelDataType argument) {
    DataType type = Types.fromCalcite(argument);
    return Types.toCalcite(
        function
            .resultType(type)
            .orElseThrow(() ->
                new AshlarException(
                    SqlState.UNDEFINED_FUNCTION,
                    function.name().toLowerCase(Locale.ROOT) + " needs a number, not " + type)));
  }
}
