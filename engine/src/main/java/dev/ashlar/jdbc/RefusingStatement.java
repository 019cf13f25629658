package dev.ashlar.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The methods of a statement that are not supported. */
abstract class RefusingStatement extends SelfWrapper implements Statement {
  @Override
  public void setCursorName(String name) throws SQLException {
    throw SqlExceptions.notSupported("a named cursor");
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    throw SqlExceptions.notSupported("returning generated keys");
  }

  @Override
  public int executeUpdate(String sql, int[] columnIndexes) throws SQLException {
    throw SqlExceptions.notSupported("returning generated keys");
  }

  @Override
  public int executeUpdate(String sql, String[] columnNames) throws SQLException {
    throw SqlExceptions.notSupported("returning generated keys");
  }

  @Override
  public boolean execute(String sql, int[] columnIndexes) throws SQLException {
    throw SqlExceptions.notSupported("returning generated keys");
  }

  @Override
  public boolean execute(String sql, String[] columnNames) throws SQLException {
    throw SqlExceptions.notSupported("returning generated keys");
  }
}
