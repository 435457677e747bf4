package io.github.fastfields.maven;

import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.RuleId;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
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

  @SuppressWarnings("NullAway.Init")
  @Parameter(defaultValue = "${session.userProperties}", readonly = true, required = true)
  private Properties userProperties;

  /** The property to set. By default argLine, or tycho.testArgLine in an Eclipse test plugin. */
  @Parameter(property = "fastfields.propertyName")
  private @Nullable String propertyName;

  /** The report that the test JVM writes as it exits, in the format of its extension. */
  @SuppressWarnings("NullAway.Init")
  @Parameter(
      property = "fastfields.agentReport",
      defaultValue = "${project.build.directory}/fastfields/agent.html")
  private File agentReport;

  /** Runs without the safety net, so that under deny only supported API is used. */
  @Parameter(property = "fastfields.strict", defaultValue = "false")
  private boolean strict;

  /**
   * Whether the agent links the sites whose field it cannot tell. It does by default, since only a
   * linked site can tell the report what it meets.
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
  void run(Options options) {
    // The agent would refuse these too, but as a test JVM that fails to start.
    if (strict && Boolean.FALSE.equals(link)) {
      throw new UsageException("strict links every site, so link cannot be false; remove one");
    }
    if (!strict && !given(permit).isEmpty()) {
      throw new UsageException("permit makes exceptions to strict; set strict too, or remove it");
    }
    Reports.checkWritable(agentReport.toPath());
    File agent = Objects.requireNonNull(pluginArtifacts.get(AGENT), AGENT).getFile();
    String name = property();
    String line = project.getProperties().getProperty(name, "");
    line = ArgLine.withAgent(line, agent.getPath(), String.join(",", agentOptions(options)));
    project.getProperties().setProperty(name, line);
    getLog().info(name + " set to " + line);
    String reference = "@{" + name + "}";
    if (!userProperties.getProperty(name, reference).contains(reference)) {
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

  private List<String> agentOptions(Options options) {
    List<String> pairs = new ArrayList<>(List.of("report=" + agentReport));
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
    }
    addList(pairs, "permit", given(permit));
    if (verbose) {
      pairs.add("verbose=true");
    }
    if (dump != null) {
      pairs.add("dump=" + dump);
    }
    return pairs;
  }

  private static void addList(List<String> pairs, String key, List<String> values) {
    if (!values.isEmpty()) {
      pairs.add(key + "=" + String.join(":", values));
    }
  }
}
