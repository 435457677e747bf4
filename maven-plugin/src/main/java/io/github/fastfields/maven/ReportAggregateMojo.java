package io.github.fastfields.maven;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import java.io.Flushable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.graph.DependencyFilter;
import org.eclipse.aether.graph.DependencyNode;

/**
 * Writes one report on the classes and dependencies of all modules, with the top project's
 * parameters. Where the modules inherit the goal, the report is written after the last of them.
 */
@Mojo(
    name = "report-aggregate",
    defaultPhase = LifecyclePhase.VERIFY,
    aggregator = true,
    threadSafe = true)
public final class ReportAggregateMojo extends ScanMojo {
  private static final DependencyFilter AT_RUN_TIME =
      (node, parents) ->
          node.getDependency() == null || SHIPPED.contains(node.getDependency().getScope());

  /**
   * The files to write, relative to the first project that runs the goal, each in the format of its
   * extension. Without any, aggregate.html and aggregate.json in its target/fastfields.
   */
  @Parameter(property = "fastfields.aggregateReports")
  private List<String> aggregateReports = new ArrayList<>();

  private final ProjectDependenciesResolver resolver;

  @Inject
  ReportAggregateMojo(ProjectDependenciesResolver resolver) {
    this.resolver = resolver;
  }

  @Override
  void run(Options options) throws IOException {
    if (execution.getSource() == MojoExecution.Source.CLI) {
      report(options, modules().stream().filter(module -> !BuildOrder.skips(module)).toList());
    } else {
      arrive(Optional.of(() -> report(options, modulesThatRan())));
    }
  }

  /** The other modules must not wait for this one. */
  @Override
  void skipped() throws IOException {
    arrive(Optional.empty());
  }

  /** A parent is built before its modules have classes, so it leaves its work to the last one. */
  private void arrive(Optional<Flushable> work) throws IOException {
    Map<MavenProject, Optional<Flushable>> arrived = arrived();
    synchronized (arrived) {
      if (arrived.putIfAbsent(project, work) != null || !arrived.keySet().containsAll(modules())) {
        work.ifPresent(
            later -> getLog().info("The report is written once, after the last module."));
        return;
      }
    }
    Optional<Flushable> tops = arrived.values().stream().flatMap(Optional::stream).findFirst();
    if (tops.isPresent()) {
      tops.get().flush();
    }
  }

  /** It holds none of our types: a module with a build extension loads this plugin anew. */
  @SuppressWarnings("unchecked")
  private Map<MavenProject, Optional<Flushable>> arrived() {
    return (Map<MavenProject, Optional<Flushable>>)
        session
            .getPluginContext(
                execution.getMojoDescriptor().getPluginDescriptor(), session.getProjects().get(0))
            .computeIfAbsent(execution.getGoal(), key -> new LinkedHashMap<>());
  }

  private List<MavenProject> modules() {
    boolean everywhere = execution.getSource() == MojoExecution.Source.CLI;
    return session.getProjects().stream()
        .filter(module -> everywhere || new BuildOrder(module).runs(execution.getGoal()))
        .toList();
  }

  private List<MavenProject> modulesThatRan() {
    return modules().stream()
        .filter(module -> arrived().getOrDefault(module, Optional.empty()).isPresent())
        .toList();
  }

  private void report(Options options, List<MavenProject> modules) throws IOException {
    List<Artifact> dependencies = new ArrayList<>();
    for (MavenProject module : modules) {
      dependencies.addAll(isParent(module) ? List.of() : dependenciesOf(module));
    }
    // A module's classes are an input already, so its jar would count them twice.
    dependencies.removeIf(
        jar -> modules.stream().anyMatch(module -> module.getArtifact().equals(jar)));
    Optional<Report> report = scan(options, modules, dependencies);
    if (report.isEmpty()) {
      getLog().warn("No report, since no module that runs this goal has classes.");
      return;
    }
    Reports.summary(report.get()).lines().forEach(getLog()::info);
    List<Path> files = given(aggregateReports).stream().map(this::inProject).toList();
    for (Path file :
        files.isEmpty() ? List.of(workFile("aggregate.html"), workFile("aggregate.json")) : files) {
      write(report.get(), file, modules);
    }
  }

  private Path inProject(String name) {
    return project.getBasedir().toPath().resolve(name);
  }

  /** Maven would resolve an aggregator's dependencies before the modules are built. */
  private List<Artifact> dependenciesOf(MavenProject module) throws IOException {
    DependencyResolutionRequest request =
        new DefaultDependencyResolutionRequest(module, session.getRepositorySession())
            .setResolutionFilter(AT_RUN_TIME);
    try {
      List<DependencyNode> direct = resolver.resolve(request).getDependencyGraph().getChildren();
      List<Artifact> artifacts = new ArrayList<>();
      RepositoryUtils.toArtifacts(
          artifacts, direct, Collections.singletonList(module.getId()), AT_RUN_TIME);
      return artifacts;
    } catch (DependencyResolutionException unresolved) {
      throw new IOException(
          unresolved.getMessage()
              + "; build the modules too, as in 'mvn package fastfields:report-aggregate'",
          unresolved);
    }
  }
}
