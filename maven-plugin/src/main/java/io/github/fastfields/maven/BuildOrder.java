package io.github.fastfields.maven;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Tells from a project's POM which goals pack its dependencies into an archive, and when. */
final class BuildOrder {
  private static final String OWN_PLUGIN = "fastfields-maven-plugin";
  private static final List<String> PACKERS =
      List.of(
          "maven-shade-plugin:shade",
          "maven-assembly-plugin:single",
          "spring-boot-maven-plugin:repackage",
          "maven-war-plugin:war",
          "maven-ear-plugin:ear");
  private static final List<String> LATE_PHASES =
      List.of(
          "package",
          "pre-integration-test",
          "integration-test",
          "post-integration-test",
          "verify",
          "install",
          "deploy");

  private record BoundGoal(Plugin plugin, PluginExecution execution, String goal) {
    String name() {
      return plugin.getArtifactId() + ":" + goal;
    }

    /** The packers and transform-artifact all default to the phase package. */
    String phase() {
      return Objects.requireNonNullElse(execution.getPhase(), "package");
    }
  }

  /** In the order in which Maven runs them, from the phase package on. */
  private final List<BoundGoal> steps = new ArrayList<>();

  BuildOrder(MavenProject project) {
    for (Plugin plugin : project.getBuildPlugins()) {
      for (PluginExecution execution : plugin.getExecutions()) {
        execution.getGoals().forEach(goal -> steps.add(new BoundGoal(plugin, execution, goal)));
      }
    }
    steps.removeIf(step -> step.phase().equals("none") || step.phase().isEmpty());
    // The packaging's own goals have a negative priority. Equals keep the POM's order.
    steps.sort(
        Comparator.comparingInt((BoundGoal step) -> timeOf(step.phase()))
            .thenComparingInt(step -> step.execution().getPriority()));
  }

  /** Maven 4 has phases such as {@code after:package} around each of the old ones. */
  private static int timeOf(String phase) {
    int shift = phase.startsWith("after:") ? 1 : phase.startsWith("before:") ? -1 : 0;
    return 3 * LATE_PHASES.indexOf(phase.replaceAll(".*:|\\[.*", "")) + shift;
  }

  /** Whether the build runs this goal of fastfields. */
  boolean runs(String goal) {
    return steps.stream().anyMatch(step -> isOwn(step, goal));
  }

  /** Whether the project sets {@code skip} for all goals of fastfields. */
  static boolean skips(MavenProject project) {
    Xpp3Dom own = project.getGoalConfiguration("io.github.fastfields", OWN_PLUGIN, null, null);
    Xpp3Dom skip = own == null ? null : own.getChild("skip");
    return Boolean.parseBoolean(
        skip == null ? project.getProperties().getProperty("fastfields.skip") : skip.getValue());
  }

  /** Each as {@code plugin:goal}. */
  List<String> packers() {
    return packersAmong(steps);
  }

  /** The packers that come after the last execution of this goal of fastfields. */
  List<String> packersAfter(String goal) {
    for (int at = steps.size() - 1; at >= 0; at--) {
      if (isOwn(steps.get(at), goal)) {
        return packersAmong(steps.subList(at, steps.size()));
      }
    }
    return List.of();
  }

  private static boolean isOwn(BoundGoal step, String goal) {
    return step.name().equals(OWN_PLUGIN + ":" + goal);
  }

  private static List<String> packersAmong(List<BoundGoal> some) {
    return some.stream().filter(BuildOrder::packs).map(BoundGoal::name).distinct().toList();
  }

  private static boolean packs(BoundGoal step) {
    if (!PACKERS.contains(step.name())
        || settings(step, "skip").anyMatch(skip -> "true".equals(skip.getValue()))) {
      return false;
    }
    // Any other assembly may well be a distribution that is meant to hold the rewritten jar.
    return !step.goal().equals("single")
        || settings(step, "descriptorRefs")
            .flatMap(references -> Stream.of(references.getChildren()))
            .anyMatch(reference -> "jar-with-dependencies".equals(reference.getValue()));
  }

  /** Maven has merged the plugin's configuration into that of each execution. */
  private static Stream<Xpp3Dom> settings(BoundGoal step, String name) {
    return step.execution().getConfiguration() instanceof Xpp3Dom configuration
        ? Stream.of(configuration.getChildren(name))
        : Stream.empty();
  }
}
