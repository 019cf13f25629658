package dev.ashlar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;

/** What a command printed and returned, when run in this process. */
record Outcome(int exitCode, String out, String err) {
  static Outcome of(String... args) {
    return withInput("", args);
  }

  static Outcome withInput(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams = Streams.of(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, false);
    int exitCode = Main.run(streams, args);
    return new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Returns the output of a command that must have succeeded in silence. */
  String success() {
    assertThat(err).isEmpty();
    assertThat(exitCode).isZero();
    return out;
  }

  /** Returns the message of a command that must have failed. */
  String failure() {
    assertThat(exitCode).isOne();
    assertThat(err).startsWith("error").doesNotContain("\tat ", "XX000");
    return err;
  }
}
