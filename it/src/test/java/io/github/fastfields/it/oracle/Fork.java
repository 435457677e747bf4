package io.github.fastfields.it.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.oracle.Player.Answer;
import io.github.fastfields.it.oracle.Player.Request;
import io.github.fastfields.it.support.Jvm;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A running {@link Player}. */
final class Fork implements AutoCloseable {
  private static final int MINUTES_UNTIL_HUNG = 5;

  private final Path errors;
  private final Process process;
  private final ObjectOutputStream requests;
  private ObjectInputStream answers;

  /** Starts it in {@code folder}, where its relative paths lead. */
  Fork(Jvm jvm, Path folder) throws IOException {
    errors = Files.createDirectories(folder).resolve("errors.txt");
    process =
        jvm.libraries("asm-9")
            .command(Player.class)
            .directory(folder.toFile())
            .redirectError(errors.toFile())
            .start();
    requests = new ObjectOutputStream(process.getOutputStream());
  }

  Answer play(Request request) throws IOException, ClassNotFoundException {
    CompletableFuture<Void> watchdog =
        CompletableFuture.runAsync(
            process::destroyForcibly,
            CompletableFuture.delayedExecutor(MINUTES_UNTIL_HUNG, TimeUnit.MINUTES));
    try {
      requests.writeObject(request);
      requests.reset();
      requests.flush();
      if (answers == null) {
        answers = new ObjectInputStream(process.getInputStream());
      }
      return (Answer) answers.readObject();
    } catch (IOException died) {
      throw new IOException("the fork printed: " + Files.readString(errors), died);
    } finally {
      watchdog.cancel(false);
    }
  }

  /** Lets it exit, and so write its report. Returns its standard error. */
  String finish() throws IOException, InterruptedException {
    requests.close();
    assertThat(process.waitFor(MINUTES_UNTIL_HUNG, TimeUnit.MINUTES)).as("ended").isTrue();
    String printed = Files.readString(errors);
    assertThat(process.exitValue()).as("exit code, after %s", printed).isZero();
    return printed;
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
