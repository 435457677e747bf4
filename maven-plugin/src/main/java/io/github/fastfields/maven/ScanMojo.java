package io.github.fastfields.maven;

import io.github.fastfields.offline.Offline;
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
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that looks at the project's classes and dependencies, and changes neither. */
abstract class ScanMojo extends OfflineMojo {
  /** Looks at the run-time dependencies as well as the project's own classes. */
  @Parameter(property = "fastfields.includeDependencies", defaultValue = "true")
  private boolean includeDependencies;

  /** Judges signed jars as transform-dependencies rewrites them with the same parameter. */
  @Parameter(property = "fastfields.dropSignatures", defaultValue = "false")
  private boolean dropSignatures;

  @Override
  final void run(Options options) throws IOException, MojoFailureException {
    if (!options.rules().contains(RuleId.UNSAFE)) {
      if (this instanceof CheckMojo) {
        throw new UsageException(Check.NEEDS_UNSAFE_RULE);
      }
      getLog().warn(Check.NEEDS_UNSAFE_RULE);
    }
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
    if (includeDependencies) {
      inputs.addAll(dependencies());
    }
    Offline offline = new Offline(options, target()).withSignaturesDropped(dropSignatures);
    use(offline.withClassPath(dependencies()).scan(inputs));
  }

  abstract void use(Report report) throws IOException, MojoFailureException;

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
