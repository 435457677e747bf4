package io.github.fastfields.maven;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** What all goals share: the options, skipping, and one-line failures. */
abstract class FastFieldsMojo extends AbstractMojo {
  @SuppressWarnings("NullAway.Init")
  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @SuppressWarnings("NullAway.Init")
  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @SuppressWarnings("NullAway.Init")
  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  MojoExecution execution;

  /** Skips the goal. */
  @Parameter(property = "fastfields.skip", defaultValue = "false")
  private boolean skip;

  /** The rules to apply: their names, "default" or "all". Without any, the default rules. */
  @Parameter(property = "fastfields.rules")
  private List<String> rules = new ArrayList<>();

  /** The names of the classes to rewrite, with the wildcards * and ?. Without any, all classes. */
  @Parameter(property = "fastfields.includes")
  private List<String> includes = new ArrayList<>();

  /** The names of the classes to leave alone, with the wildcards * and ?. */
  @Parameter(property = "fastfields.excludes")
  private List<String> excludes = new ArrayList<>();

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    try {
      if (skip) {
        getLog().info("Skipped, since fastfields.skip is set.");
        skipped();
      } else {
        run(Options.of(given(rules), given(includes), given(excludes)));
      }
    } catch (IOException | UsageException problem) {
      // As a cause, it would have the messages of its own causes appended to ours.
      getLog().debug(problem);
      throw new MojoExecutionException(problem.getMessage());
    }
  }

  abstract void run(Options options) throws IOException, MojoFailureException;

  /** Leaves the build as it would be without this goal. */
  void skipped() throws IOException {}

  /** Maven gives null for an empty element, as an unset property leaves it. */
  static List<String> given(List<String> values) {
    return values.stream().filter(value -> value != null && !value.isBlank()).toList();
  }

  Path classes() {
    return Path.of(project.getBuild().getOutputDirectory());
  }

  /** A file or folder under {@code target/fastfields}. */
  Path workFile(String name) {
    return Path.of(project.getBuild().getDirectory(), "fastfields", name);
  }

  /** The jars, or in a reactor the class folders, of the dependencies that the goal resolves. */
  List<Path> dependencies() {
    return filesOf(project.getArtifacts());
  }

  static List<Path> filesOf(Collection<Artifact> artifacts) {
    return artifacts.stream()
        .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
        .map(Artifact::getFile)
        .filter(file -> file != null && file.exists())
        .map(File::toPath)
        .distinct()
        .toList();
  }

  /** Gives each jar the shortest chain of dependencies by which it came. */
  static Report withPaths(Report report, Collection<Artifact> dependencies) {
    Map<String, List<String>> paths = new HashMap<>();
    for (Artifact jar : dependencies) {
      if (jar.getFile() != null && jar.getDependencyTrail() != null) {
        // Each step is group:artifact:type:version.
        List<String> path =
            jar.getDependencyTrail().stream().map(step -> step.split(":", -1)[1]).toList();
        paths.merge(
            jar.getFile().getPath(), path, (one, other) -> other.size() < one.size() ? other : one);
      }
    }
    return report.withPaths(paths);
  }

  void write(Report report, Path file) throws IOException {
    write(withPaths(report, project.getArtifacts()), file, List.of(project));
  }

  /** SARIF points to the sources of {@code modules}. */
  void write(Report report, Path file, List<MavenProject> modules) throws IOException {
    Stream<String> roots = modules.stream().flatMap(each -> each.getCompileSourceRoots().stream());
    Reports.write(report, file, roots.map(Path::of).toList());
    getLog().info("Report: " + file);
  }
}
