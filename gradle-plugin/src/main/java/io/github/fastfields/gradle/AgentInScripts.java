package io.github.fastfields.gradle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gradle.api.Action;
import org.gradle.api.GradleException;
import org.gradle.api.Task;
import org.gradle.api.provider.Provider;
import org.gradle.jvm.application.tasks.CreateStartScripts;

/** Adds a line that starts the agent to each of an application's start scripts. */
final class AgentInScripts implements Action<Task> {
  /** The agent's place in a distribution. The scripts name each jar of their class path. */
  static final String JAR = "lib/fastfields.jar";

  private static final Pattern OPTIONS_LINE =
      Pattern.compile("^(?:set )?DEFAULT_JVM_OPTS=.*(\\R)", Pattern.MULTILINE);
  private static final Pattern ADDED_LINE =
      Pattern.compile(
          "^(?:set )?DEFAULT_JVM_OPTS=.*-javaagent:.*fastfields\\.jar.*DEFAULT_JVM_OPTS.*\\R",
          Pattern.MULTILINE);
  private static final long LARGEST_SCRIPT = 64 * 1024;

  private final Provider<Boolean> enabled;
  private final Provider<List<String>> options;

  AgentInScripts(Provider<Boolean> enabled, Provider<List<String>> options) {
    this.enabled = enabled;
    this.options = options;
  }

  /** Gradle's own {@code defaultJvmOpts} would not do: it escapes {@code $APP_HOME}. */
  @Override
  public void execute(Task task) {
    if (!enabled.get()) {
      return;
    }
    CreateStartScripts scripts = (CreateStartScripts) task;
    String tail = AgentArgument.afterTheJar(options.get());
    try {
      add(
          scripts.getUnixScript().toPath(),
          "DEFAULT_JVM_OPTS='\"-javaagent:'\"$APP_HOME\"'/%s%s\" '\"$DEFAULT_JVM_OPTS\""
              .formatted(JAR, tail.replace("'", "'\\''")));
      add(
          scripts.getWindowsScript().toPath(),
          "set DEFAULT_JVM_OPTS=\"-javaagent:%%APP_HOME%%\\%s%s\" %%DEFAULT_JVM_OPTS%%"
              .formatted(JAR.replace('/', '\\'), tail.replace("%", "%%")));
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
  }

  private static void add(Path script, String line) throws IOException {
    String text = Files.readString(script);
    Matcher after = OPTIONS_LINE.matcher(text);
    if (!after.find()) {
      throw new GradleException(
          script
              + " sets no DEFAULT_JVM_OPTS, to which fastfields adds its agent; set that in the"
              + " script's template, or set fastfields.agentInDistribution to false");
    }
    Files.writeString(
        script, new StringBuilder(text).insert(after.end(), line + after.group(1)).toString());
  }

  /** Leaves the scripts of an installed distribution as they would be without this plugin. */
  static void removeFromAllIn(Path distribution) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(distribution)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    for (Path file : files) {
      if (Files.size(file) <= LARGEST_SCRIPT) {
        // This charset gives back every byte as it was.
        Matcher added = ADDED_LINE.matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
        if (added.find()) {
          Files.writeString(file, added.replaceFirst(""), StandardCharsets.ISO_8859_1);
        }
      }
    }
  }
}
