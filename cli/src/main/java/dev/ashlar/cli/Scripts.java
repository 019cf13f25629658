package dev.ashlar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ashlar.api.error.AshlarException;
import dev.ashlar.api.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads statements, which must be UTF-8. */
final class Scripts {
  private Scripts() {}

  static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in);
    } catch (NoSuchFileException e) {
      throw new AshlarException(SqlState.UNDEFINED_FILE, "there is no file " + file, e);
    } catch (IOException e) {
      throw new AshlarException(
          SqlState.IO_ERROR, "cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  static String read(InputStream in) throws IOException {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new AshlarException(SqlState.INVALID_TEXT, "the statements are not valid UTF-8", e);
    }
  }
}
