package dev.ashlar.engine.write;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.engine.result.FinishedResult;
import dev.ashlar.engine.session.StatementContext;
import dev.ashlar.exec.Execution;
import dev.ashlar.exec.plan.Plan;
import dev.ashlar.sql.SqlStatement;
import dev.ashlar.storage.Snapshot;
import dev.ashlar.storage.Transaction;
import dev.ashlar.storage.catalog.QualifiedName;
import dev.ashlar.storage.catalog.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the statements that change a database, inside a transaction that the caller ends. */
public final class Writes {
  private Writes() {}

  public static boolean changesDatabase(SqlStatement statement) {
    return switch (statement) {
      case SqlStatement.Insert _,
          SqlStatement.CreateTable _,
          SqlStatement.CreateView _,
          SqlStatement.CreateSchema _,
          SqlStatement.DropTable _,
          SqlStatement.DropView _,
          SqlStatement.DropSchema _ ->
          true;
      case SqlStatement.Explain explain ->
          explain.analyze() && changesDatabase(explain.statement());
      case SqlStatement.Query _,
          SqlStatement.CopyTo _,
          SqlStatement.SetOption _,
          SqlStatement.ResetOption _,
          SqlStatement.Begin _,
          SqlStatement.Commit _,
          SqlStatement.Rollback _ ->
          false;
    };
  }

  /** Returns the rows written, or {@link FinishedResult#NO_COUNT}. */
  public static long run(
      SqlStatement statement,
      List<@Nullable Object> parameters,
      Transaction transaction,
      StatementContext context) {
    switch (statement) {
      case SqlStatement.Insert insert -> {
        return insert(insert.rows().plan(), parameters, insert.table(), transaction, context);
      }
      case SqlStatement.CreateTable create -> {
        return createTable(create, parameters, transaction, context);
      }
      case SqlStatement.CreateView create ->
          transaction.change(catalog -> Creates.view(catalog, create));
      case SqlStatement.CreateSchema create ->
          transaction.change(catalog -> Creates.schema(catalog, create));
      case SqlStatement.DropTable drop -> transaction.change(catalog -> Drops.table(catalog, drop));
      case SqlStatement.DropView drop -> transaction.change(catalog -> Drops.view(catalog, drop));
      case SqlStatement.DropSchema drop ->
          transaction.change(catalog -> Drops.schema(catalog, drop));
      default ->
          throw new AshlarException(
              SqlState.INVALID_STATEMENT, "a batch holds only INSERT, COPY FROM, CREATE and DROP");
    }
    return FinishedResult.NO_COUNT;
  }

  static long insert(
      Plan rows,
      List<@Nullable Object> parameters,
      QualifiedName table,
      Transaction transaction,
      StatementContext context) {
    try (Snapshot before = transaction.snapshot()) {
      return load(rows, parameters, before, table, transaction, context);
    }
  }

  private static long createTable(
      SqlStatement.CreateTable create,
      List<@Nullable Object> parameters,
      Transaction transaction,
      StatementContext context) {
    QualifiedName name = create.definition().name();
    if (create.onConflict() == SqlStatement.OnConflict.SKIP
        && transaction.catalog().contains(name)) {
      return FinishedResult.NO_COUNT;
    }
    // Taken first, because the query may read the table that it replaces.
    try (Snapshot before = transaction.snapshot()) {
      transaction.change(catalog -> Creates.table(catalog, create));
      SqlStatement.Query rows = create.rows();
      return rows == null
          ? FinishedResult.NO_COUNT
          : load(rows.plan(), parameters, before, name, transaction, context);
    }
  }

  private static long load(
      Plan rows,
      List<@Nullable Object> parameters,
      Snapshot source,
      QualifiedName name,
      Transaction transaction,
      StatementContext context) {
    Table before = transaction.catalog().table(name);
    long count;
    try (Execution execution = context.newExecution(source, parameters)) {
      count = execution.insert(rows, transaction, name);
    }
    if (count > 0 && !before.definition().primaryKey().isEmpty()) {
      new PrimaryKeyCheck(before, transaction, context).run();
    }
    return count;
  }
}
