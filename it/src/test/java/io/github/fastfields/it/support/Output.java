package io.github.fastfields.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** What a process printed, and how it ended. */
public record Output(int exit, String out, String err) {
  private static final int MINUTES_UNTIL_HUNG = 5;

  public static Output of(ProcessBuilder builder) throws IOException, InterruptedException {
    Path out = Files.createTempFile("fastfields", ".out");
    Path err = Files.createTempFile("fastfields", ".err");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      boolean ended = process.waitFor(MINUTES_UNTIL_HUNG, TimeUnit.MINUTES);
      assertThat(ended).as("%s ended; it printed %s", builder.command(), text(err)).isTrue();
      return new Output(process.exitValue(), text(out), text(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  private static String text(Path file) throws IOException {
    return Files.readString(file).replace("\r\n", "\n");
  }

  /** Asserts success with nothing on standard error, and returns standard output. */
  public String silently() {
    assertThat(err).as("standard error, after %s", out).isEmpty();
    assertThat(exit).as("exit code, after %s", out).isZero();
    return out;
  }
}
