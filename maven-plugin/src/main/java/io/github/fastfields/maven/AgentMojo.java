package io.github.fastfields.maven;

import io.github.fastfields.transformers.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that starts the agent in other JVMs. */
abstract class AgentMojo extends FastFieldsMojo {
  private static final String AGENT = "io.github.fastfields:fastfields-agent";

  @SuppressWarnings("NullAway.Init")
  @Parameter(defaultValue = "${plugin.artifactMap}", readonly = true, required = true)
  private Map<String, Artifact> pluginArtifacts;

  /** Refuses each access that supported API cannot make, unless permit allows it. */
  @Parameter(property = "fastfields.strict", defaultValue = "false")
  private boolean strict;

  /**
   * Whether sites whose field is unknown move to supported API, which lets a report tell what they
   * meet. As in the agent, it is on with strict, agentReport or verbose.
   */
  @Parameter(property = "fastfields.link")
  private @Nullable Boolean link;

  /** With strict, the causes, class patterns and pairs that may still use Unsafe. */
  @Parameter(property = "fastfields.permit")
  private List<String> permit = new ArrayList<>();

  /** Makes the agent print a summary as its JVM exits. */
  @Parameter(property = "fastfields.verbose", defaultValue = "false")
  private boolean verbose;

  Path agentJar() {
    return Objects.requireNonNull(pluginArtifacts.get(AGENT), AGENT).getFile().toPath();
  }

  /** Whether a parameter says if sites are linked. */
  boolean choosesLinking() {
    return link != null || strict || verbose;
  }

  /** The agent's options, each as {@code key=value}. */
  List<String> pairs(Options options) {
    List<String> pairs = new ArrayList<>();
    if (!options.rules().equals(Options.DEFAULT.rules())) {
      options.rules().forEach(rule -> pairs.add("rules=" + rule.label()));
    }
    options.filter().includes().forEach(pattern -> pairs.add("includes=" + pattern));
    options.filter().excludes().forEach(pattern -> pairs.add("excludes=" + pattern));
    given(permit).forEach(entry -> pairs.add("permit=" + entry));
    if (strict) {
      pairs.add("strict=true");
    }
    if (link != null) {
      pairs.add("link=" + link);
    }
    if (verbose) {
      pairs.add("verbose=true");
    }
    return pairs;
  }
}
