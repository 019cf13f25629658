package dev.ashlar.sql.bind;

import java.util.function.Function;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Rewrites the unqualified column names of an expression. */
final class BareNames {
  private BareNames() {}

  /** Subqueries, which have scopes of their own, and aliases are left alone. */
  static SqlNode replace(SqlNode node, Function<SqlIdentifier, SqlNode> change) {
    if (node instanceof SqlIdentifier name) {
      return name.isSimple() ? change.apply(name) : name;
    }
    if (node instanceof SqlBasicCall call && !call.isA(SqlKind.QUERY)) {
      int count = call.getKind() == SqlKind.AS ? 1 : call.operandCount();
      for (int i = 0; i < count; i++) {
        call.setOperand(i, replace(call.operand(i), change));
      }
    }
    return node;
  }
}
