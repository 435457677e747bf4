package io.github.fastfields.maven;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** A folder in which each test JVM leaves a JSON report of its own. */
final class ForkReports {
  private final Path folder;
  private List<Path> announced = List.of();

  ForkReports(Path folder) {
    this.folder = folder;
  }

  /** The agent's {@code report} option. */
  Path pattern() {
    return folder.resolve("%p.json");
  }

  void deleteThoseOfEarlierBuilds(MavenSession session) throws IOException {
    for (Path report : list()) {
      if (Files.getLastModifiedTime(report)
          .toInstant()
          .isBefore(session.getStartTime().toInstant())) {
        Files.delete(report);
      }
    }
  }

  /**
   * Hands over all reports after each of the project's goals that has added one, even if its tests
   * failed. A later goal of ours would not do: users would have to declare it.
   */
  void afterEachGoal(MavenSession session, MavenProject project, Consumer<List<Path>> action) {
    MavenExecutionRequest request = session.getRequest();
    synchronized (request) {
      ExecutionListener given = request.getExecutionListener();
      ExecutionListener mavens = given == null ? new AbstractExecutionListener() : given;
      InvocationHandler both =
          (proxy, method, arguments) -> {
            if (method.getName().matches("mojo(Succeeded|Failed)")
                && project.equals(((ExecutionEvent) arguments[0]).getProject())) {
              announce(action);
            }
            return method.invoke(mavens, arguments);
          };
      Class<?>[] types = {ExecutionListener.class};
      request.setExecutionListener(
          (ExecutionListener) Proxy.newProxyInstance(types[0].getClassLoader(), types, both));
    }
  }

  private void announce(Consumer<List<Path>> action) throws IOException {
    List<Path> reports = list();
    if (!reports.isEmpty() && !reports.equals(announced)) {
      announced = reports;
      action.accept(reports);
    }
  }

  private List<Path> list() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("[-\\d]+\\.json"))
          .sorted()
          .toList();
    }
  }
}
