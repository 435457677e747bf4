package io.github.fastfields.maven;

import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.RuleId;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Adds the agent to the property that holds the test JVM's arguments, by default argLine. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
public final class PrepareAgentMojo extends FastFieldsMojo {
  private static final String AGENT = "io.github.fastfields:fastfields-agent";

  @SuppressWarnings("NullAway.Init")
  @Parameter(defaultValue = "${plugin.artifactMap}", readonly = true, required = true)
  private Map<String, Artifact> pluginArtifacts;

  /** The property to set. By default argLine, or tycho.testArgLine in an Eclipse test plugin. */
  @Parameter(property = "fastfields.propertyName")
  private @Nullable String propertyName;

  /**
   * One report on all test JVMs, in the format of its extension; with %p in its name, one for each.
   * Without it, agent.html in target/fastfields.
   */
  @Parameter(property = "fastfields.agentReport")
  private @Nullable File agentReport;

  /** Refuses each access that supported API cannot make, unless permit allows it. */
  @Parameter(property = "fastfields.strict", defaultValue = "false")
  private boolean strict;

  /**
   * Whether sites whose field is unknown move to supported API, which lets the report tell what
   * they meet. As in the agent, it is on with strict, agentReport or verbose.
   */
  @Parameter(property = "fastfields.link")
  private @Nullable Boolean link;

  /** With strict, the causes, class patterns and pairs that may still use the last resort. */
  @Parameter(property = "fastfields.permit")
  private List<String> permit = new ArrayList<>();

  /** Makes the agent print a summary as the test JVM exits. */
  @Parameter(property = "fastfields.verbose", defaultValue = "false")
  private boolean verbose;

  /** A folder for the classes as the agent rewrites them. */
  @Parameter(property = "fastfields.dump")
  private @Nullable File dump;

  @Override
  void run(Options options) throws IOException {
    Path report = agentReport == null ? workFile("agent.html") : agentReport.toPath();
    Reports.checkWritable(report);
    String arguments =
        agentOptions(options, report.toString().contains("%p") ? report : forksOf(report));
    // The agent would refuse wrong options too, but as a test JVM that fails to start.
    AgentOptions.parse(arguments, null);
    File agent = Objects.requireNonNull(pluginArtifacts.get(AGENT), AGENT).getFile();
    String name = property();
    String line = project.getProperties().getProperty(name, "");
    line = ArgLine.withAgent(line, agent.getPath(), arguments);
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

  private String agentOptions(Options options, Path report) {
    List<String> pairs = new ArrayList<>(List.of("report=" + report));
    if (!options.rules().equals(Options.DEFAULT.rules())) {
      addList(pairs, "rules", options.rules().stream().map(RuleId::label).toList());
    }
    addList(pairs, "includes", options.filter().includes());
    addList(pairs, "excludes", options.filter().excludes());
    if (strict) {
      pairs.add("strict=true");
    }
    if (link != null) {
      pairs.add("link=" + link);
    } else if (agentReport == null && !strict && !verbose) {
      // A report that nobody asked for must not take the tests out of the mode that users ship.
      pairs.add("link=false");
    }
    addList(pairs, "permit", given(permit));
    if (verbose) {
      pairs.add("verbose=true");
    }
    if (dump != null) {
      pairs.add("dump=" + dump);
    }
    return String.join(",", pairs);
  }

  private static void addList(List<String> pairs, String key, List<String> values) {
    if (!values.isEmpty()) {
      pairs.add(key + "=" + String.join(":", values));
    }
  }
}
