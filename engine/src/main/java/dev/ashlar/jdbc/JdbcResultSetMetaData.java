package dev.ashlar.jdbc;

import dev.ashlar.api.Column;
import dev.ashlar.api.ColumnType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The columns of a result. */
final class JdbcResultSetMetaData extends SelfWrapper implements ResultSetMetaData {
  private final List<Column> columns;

  JdbcResultSetMetaData(List<Column> columns) {
    this.columns = columns;
  }

  private Column column(int position) throws SQLException {
    return columns.get(SqlExceptions.index("column", position, columns.size()));
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public boolean isAutoIncrement(int position) {
    return false;
  }

  @Override
  public boolean isCaseSensitive(int position) throws SQLException {
    return column(position).type() == ColumnType.VARCHAR;
  }

  @Override
  public boolean isSearchable(int position) {
    return true;
  }

  @Override
  public boolean isCurrency(int position) {
    return false;
  }

  @Override
  public int isNullable(int position) throws SQLException {
    return column(position).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public boolean isSigned(int position) throws SQLException {
    return column(position).type().isNumeric();
  }

  @Override
  public int getColumnDisplaySize(int position) throws SQLException {
    return JdbcTypes.displaySize(column(position));
  }

  @Override
  public String getColumnLabel(int position) throws SQLException {
    return column(position).name();
  }

  @Override
  public String getColumnName(int position) throws SQLException {
    return column(position).name();
  }

  @Override
  public String getSchemaName(int position) {
    return "";
  }

  @Override
  public int getPrecision(int position) throws SQLException {
    return JdbcTypes.precision(column(position));
  }

  @Override
  public int getScale(int position) throws SQLException {
    return JdbcTypes.scale(column(position));
  }

  @Override
  public String getTableName(int position) {
    return "";
  }

  @Override
  public String getCatalogName(int position) {
    return "";
  }

  @Override
  public int getColumnType(int position) throws SQLException {
    return JdbcTypes.code(column(position).type());
  }

  @Override
  public String getColumnTypeName(int position) throws SQLException {
    return column(position).type().name();
  }

  @Override
  public boolean isReadOnly(int position) {
    return true;
  }

  @Override
  public boolean isWritable(int position) {
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int position) {
    return false;
  }

  @Override
  public String getColumnClassName(int position) throws SQLException {
    return JdbcTypes.javaClass(column(position).type()).getName();
  }
}
