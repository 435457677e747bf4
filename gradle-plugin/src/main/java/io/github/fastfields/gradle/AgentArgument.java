package io.github.fastfields.gradle;

import io.github.fastfields.agent.host.AgentOptions;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.process.CommandLineArgumentProvider;

/** The {@code -javaagent} argument of a JVM that Gradle starts. */
public abstract class AgentArgument implements CommandLineArgumentProvider {
  /** fastfields.jar, or nothing if the plugin is skipped. */
  @Classpath
  public abstract ConfigurableFileCollection getJar();

  /** The options that name no file, so that a cached result is good in another checkout. */
  @Input
  public abstract ListProperty<String> getOptions();

  /**
   * The folder in which each JVM leaves a report of its own, if any. It is no output here: Gradle
   * would then take {@code run} for up to date, and not start the program again.
   */
  @Internal
  public abstract DirectoryProperty getForkReports();

  /** The agent's {@code dump} folder, if any. Several tasks may write to it. */
  @Internal
  public abstract DirectoryProperty getDump();

  /** Asking for a dump makes a test run again. */
  @Input
  public boolean isDumping() {
    return getDump().isPresent();
  }

  @Override
  public List<String> asArguments() {
    if (getJar().isEmpty()) {
      return List.of();
    }
    List<String> pairs = new ArrayList<>(getOptions().get());
    if (getForkReports().isPresent()) {
      pairs.add("report=" + getForkReports().file("%p.json").get());
    }
    if (isDumping()) {
      pairs.add("dump=" + getDump().get());
    }
    return List.of("-javaagent:" + getJar().getSingleFile() + afterTheJar(pairs));
  }

  static String afterTheJar(List<String> pairs) {
    return pairs.isEmpty() ? "" : "=" + AgentOptions.checked(pairs);
  }
}
