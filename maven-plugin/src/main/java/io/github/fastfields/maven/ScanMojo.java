package io.github.fastfields.maven;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.RuleId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that looks at the project's classes and dependencies, and changes neither. */
abstract class ScanMojo extends OfflineMojo {
  /** Looks at the run-time dependencies as well as the project's own classes. */
  @Parameter(property = "fastfields.includeDependencies", defaultValue = "true")
  private boolean includeDependencies;

  /** Judges signed jars as transform-dependencies rewrites them with the same parameter. */
  @Parameter(property = "fastfields.dropSignatures", defaultValue = "false")
  private boolean dropSignatures;

  /** The project's classes, and its dependencies if they are included. */
  List<Path> inputs() throws IOException {
    List<Path> inputs = new ArrayList<>();
    if (Files.isDirectory(classes())) {
      inputs.add(classes());
    } else if (hasSources()) {
      // A verdict without them would look like a pass.
      throw new UsageException(
          "there are no classes in "
              + classes()
              + "; compile first, as in 'mvn compile fastfields:check'");
    }
    // A parent's dependencies are its modules', which judge them themselves.
    if (includeDependencies && !isParent()) {
      inputs.addAll(dependencies());
    }
    return inputs;
  }

  Report scan(Options options, List<Path> inputs) throws IOException {
    return offline(options, target())
        .withSignaturesDropped(dropSignatures)
        .withClassPath(dependencies())
        .scan(inputs);
  }

  /** Says so and returns true if there is nothing to scan, where a verdict would read as a pass. */
  boolean skipsEmpty(List<Path> inputs) {
    if (inputs.isEmpty()) {
      String more = isParent() ? " For one report on all modules, use report-aggregate." : "";
      getLog().info("Skipped, since this project has no classes of its own to judge." + more);
    }
    return inputs.isEmpty();
  }

  void warnWithoutUnsafeRule(Options options) {
    if (!options.rules().contains(RuleId.UNSAFE)) {
      getLog().warn(Check.NEEDS_UNSAFE_RULE);
    }
  }

  private boolean isParent() {
    return project.getPackaging().equals("pom") && !project.getModules().isEmpty();
  }

  private boolean hasSources() throws IOException {
    for (String root : project.getCompileSourceRoots()) {
      if (!project.getPackaging().equals("pom") && Files.isDirectory(Path.of(root))) {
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
