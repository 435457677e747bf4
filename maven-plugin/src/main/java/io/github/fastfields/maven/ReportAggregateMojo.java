package io.github.fastfields.maven;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/**
 * Writes one report on the classes and dependencies of all modules. It runs in each, since a parent
 * is built before its modules have classes, and the last one to run writes the report.
 */
@Mojo(
    name = "report-aggregate",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class ReportAggregateMojo extends ScanMojo {
  @SuppressWarnings("NullAway.Init")
  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  @SuppressWarnings("NullAway.Init")
  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  private MojoExecution execution;

  /**
   * The files to write, relative to the first project that runs the goal, each in the format of its
   * extension. Without any, aggregate.html and aggregate.json in its target/fastfields.
   */
  @Parameter(property = "fastfields.aggregateReports")
  private List<String> aggregateReports = new ArrayList<>();

  @Override
  void run(Options options) throws IOException {
    warnWithoutUnsafeRule(options);
    List<Path> inputs = inputs();
    inputs.removeAll(jarsOfModules());
    inputs.removeIf(input -> !collected().claim(input));
    add(scan(options, inputs), true);
  }

  /** The other modules must not wait for this one. */
  @Override
  void skipped() throws IOException {
    add(new Report(List.of(), List.of(), List.of(), null), false);
  }

  private void add(Report part, boolean scanned) throws IOException {
    List<MavenProject> modules = modules();
    Report whole =
        collected().add(project.getId(), part, modules.stream().map(MavenProject::getId).toList());
    if (whole == null) {
      getLog().info("The report is written after the last module.");
    } else if (!whole.inputs().isEmpty()) {
      Reports.summary(whole).lines().forEach(getLog()::info);
      for (Path file : filesIn(modules.get(0))) {
        write(whole, file);
      }
    } else if (scanned) {
      getLog()
          .warn("No report, since no module that runs this goal has classes. Let them inherit it.");
    }
  }

  private List<Path> filesIn(MavenProject top) {
    Path folder = Path.of(top.getBuild().getDirectory(), "fastfields");
    List<String> names = given(aggregateReports);
    return names.isEmpty()
        ? List.of(folder.resolve("aggregate.html"), folder.resolve("aggregate.json"))
        : names.stream().map(top.getBasedir().toPath()::resolve).toList();
  }

  /** The projects of this build that run the goal. */
  private List<MavenProject> modules() {
    boolean everywhere = execution.getSource() == MojoExecution.Source.CLI;
    return session.getProjects().stream()
        .filter(module -> everywhere || new BuildOrder(module).runs(execution.getGoal()))
        .toList();
  }

  /** Each module reports its own classes, so its jar would count them twice. */
  private Set<Path> jarsOfModules() {
    return modules().stream()
        .map(module -> module.getArtifact().getFile())
        .filter(file -> file != null && file.isFile())
        .map(File::toPath)
        .collect(Collectors.toSet());
  }

  private ReactorReport collected() {
    return (ReactorReport)
        session
            .getPluginContext(
                execution.getMojoDescriptor().getPluginDescriptor(), session.getProjects().get(0))
            .computeIfAbsent(
                execution.getGoal() + " " + execution.getSource(), key -> new ReactorReport());
  }
}
