package io.github.fastfields.maven;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.RuleId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** A goal that looks at the project's classes and dependencies, and changes neither. */
abstract class ScanMojo extends OfflineMojo {
  /** Looks at the run-time dependencies as well as the project's own classes. */
  @Parameter(property = "fastfields.includeDependencies", defaultValue = "true")
  private boolean includeDependencies;

  /** Judges this project. There is no report if it has nothing of its own to judge. */
  Optional<Report> scan(Options options) throws IOException {
    // A parent's dependencies are its modules', which judge them themselves.
    Collection<Artifact> dependencies = isParent(project) ? List.of() : project.getArtifacts();
    Optional<Report> report = scan(options, List.of(project), dependencies);
    if (report.isEmpty()) {
      String more =
          isParent(project) ? " For one report on all modules, use report-aggregate." : "";
      getLog().info("Skipped, since this project has no classes of its own to judge." + more);
    }
    return report;
  }

  /** There is no report without inputs, since its state would read as a pass. */
  Optional<Report> scan(
      Options options, List<MavenProject> modules, Collection<Artifact> dependencies)
      throws IOException {
    if (!options.rules().contains(RuleId.UNSAFE)) {
      getLog().warn(Check.NEEDS_UNSAFE_RULE);
    }
    Set<Path> inputs = new LinkedHashSet<>();
    for (MavenProject module : modules) {
      Path classes = Path.of(module.getBuild().getOutputDirectory());
      if (Files.isDirectory(classes)) {
        inputs.add(classes);
      } else if (hasSources(module)) {
        throw new UsageException(
            "there are no classes in %s; compile first, as in 'mvn compile fastfields:%s'"
                .formatted(classes, execution.getGoal()));
      }
    }
    inputs.addAll(includeDependencies ? filesOf(dependencies) : List.of());
    if (inputs.isEmpty()) {
      return Optional.empty();
    }
    Report report = offline(options, filesOf(dependencies), false).scan(List.copyOf(inputs));
    return Optional.of(withPaths(report, dependencies));
  }

  static boolean isParent(MavenProject module) {
    return module.getPackaging().equals("pom") && !module.getModules().isEmpty();
  }

  private static boolean hasSources(MavenProject module) throws IOException {
    for (String root : module.getCompileSourceRoots()) {
      if (!module.getPackaging().equals("pom") && Files.isDirectory(Path.of(root))) {
        try (Stream<Path> files = Files.walk(Path.of(root))) {
          if (files.anyMatch(file -> file.toString().endsWith(".java"))) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
