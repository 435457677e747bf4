package io.github.fastfields.maven;

import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Adds the agent to the property that holds the test JVM's arguments, by default argLine. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
public final class PrepareAgentMojo extends AgentMojo {
  /** The property to set. By default argLine, or tycho.testArgLine in an Eclipse test plugin. */
  @Parameter(property = "fastfields.propertyName")
  private @Nullable String propertyName;

  /**
   * One report on all test JVMs, in the format of its extension; with %p in its name, one for each.
   * Without it, agent.html in target/fastfields.
   */
  @Parameter(property = "fastfields.agentReport")
  private @Nullable File agentReport;

  /** A folder for the classes as the agent rewrites them. */
  @Parameter(property = "fastfields.dump")
  private @Nullable File dump;

  @Override
  void run(Options options) throws IOException {
    Path report = agentReport == null ? workFile("agent.html") : agentReport.toPath();
    Reports.checkWritable(report);
    List<String> pairs = pairs(options);
    pairs.add("report=" + (report.toString().contains("%p") ? report : forksOf(report)));
    if (agentReport == null && !choosesLinking()) {
      // A report that nobody asked for must not take the tests out of the mode that users ship.
      pairs.add("link=false");
    }
    if (dump != null) {
      pairs.add("dump=" + dump);
    }
    String name = property();
    String line = project.getProperties().getProperty(name, "");
    line = ArgLine.withAgent(line, agentJar().toString(), AgentOptions.checked(pairs));
    project.getProperties().setProperty(name, line);
    getLog().info(name + " set to " + line);
    String reference = "@{" + name + "}";
    if (!session.getUserProperties().getProperty(name, reference).contains(reference)) {
      getLog().warn("-D" + name + " hides the agent from the tests; add " + reference + " to it.");
    }
  }

  /** A reference such as <code>@{argLine}</code> must still resolve. */
  @Override
  void skipped() {
    project.getProperties().putIfAbsent(property(), "");
  }

  private String property() {
    if (propertyName != null && !propertyName.isBlank()) {
      return propertyName;
    }
    return project.getPackaging().equals("eclipse-test-plugin") ? "tycho.testArgLine" : "argLine";
  }

  /** Returns where the test JVMs write, and has their reports merged into {@code report}. */
  private Path forksOf(Path report) throws IOException {
    ForkReports forks = new ForkReports(workFile("forks").resolve(report.getFileName()));
    forks.deleteThoseOfEarlierBuilds(session);
    forks.afterEachGoal(
        session,
        project,
        reports -> {
          try {
            write(Reports.merge(reports), report);
          } catch (IOException | UsageException problem) {
            getLog().error(problem.getMessage());
          }
        });
    return forks.pattern();
  }
}
