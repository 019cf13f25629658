package dev.ashlar.jdbc;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import dev.ashlar.engine.EngineDatabase;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Connects to {@code jdbc:ashlar:PATH}, a folder, or to {@code jdbc:ashlar:}, a temporary one. */
public final class AshlarDriver implements Driver {
  static final int MAJOR_VERSION = 0;
  static final int MINOR_VERSION = 1;
  private static final String PREFIX = "jdbc:ashlar:";

  static {
    try {
      DriverManager.registerDriver(new AshlarDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties ignored)
      throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    String folder = url.substring(PREFIX.length());
    try {
      return new JdbcConnection(
          url,
          folder.isEmpty() ? EngineDatabase.temporary() : EngineDatabase.open(Path.of(folder)));
    } catch (InvalidPathException e) {
      throw SqlExceptions.of(
          SqlState.INVALID_ARGUMENT, "the URL names no folder: " + e.getMessage());
    } catch (AshlarException e) {
      throw SqlExceptions.from(e);
    }
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return MAJOR_VERSION;
  }

  @Override
  public int getMinorVersion() {
    return MINOR_VERSION;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw SqlExceptions.notSupported("logging");
  }
}
