package dev.ashlar.jdbc;

import dev.ashlar.api.Column;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** The type of each parameter: that of its value, or without one what its place calls for. */
final class JdbcParameterMetaData extends SelfWrapper implements ParameterMetaData {
  private final List<Column> parameters;

  JdbcParameterMetaData(List<Column> parameters) {
    this.parameters = parameters;
  }

  private Column parameter(int position) throws SQLException {
    return parameters.get(SqlExceptions.index("parameter", position, parameters.size()));
  }

  @Override
  public int getParameterCount() {
    return parameters.size();
  }

  @Override
  public int isNullable(int position) {
    return parameterNullableUnknown;
  }

  @Override
  public boolean isSigned(int position) throws SQLException {
    return parameter(position).type().isNumeric();
  }

  @Override
  public int getPrecision(int position) throws SQLException {
    return JdbcTypes.precision(parameter(position));
  }

  @Override
  public int getScale(int position) throws SQLException {
    return JdbcTypes.scale(parameter(position));
  }

  @Override
  public int getParameterType(int position) throws SQLException {
    return JdbcTypes.code(parameter(position).type());
  }

  @Override
  public String getParameterTypeName(int position) throws SQLException {
    return parameter(position).type().name();
  }

  @Override
  public String getParameterClassName(int position) throws SQLException {
    return JdbcTypes.javaClass(parameter(position).type()).getName();
  }

  @Override
  public int getParameterMode(int position) {
    return parameterModeIn;
  }
}
