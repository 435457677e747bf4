package io.github.fastfields.maven;

import io.github.fastfields.offline.Offline;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Target;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that reads class files at build time. */
abstract class OfflineMojo extends FastFieldsMojo {
  private static final String RUNTIME = "io.github.fastfields:fastfields-runtime";
  static final Set<String> SHIPPED = Set.of(Artifact.SCOPE_COMPILE, Artifact.SCOPE_RUNTIME);

  /**
   * Rewrites, or judges, only what needs no fastfields runtime: the output names JDK types alone.
   */
  @Parameter(property = "fastfields.selfContained", defaultValue = "false")
  private boolean selfContained;

  /**
   * Exports jdk.internal.misc to the class path, in manifests and fastfields.args. The runtime then
   * has real offsets and the last resort, and the JDK never warns.
   */
  @Parameter(property = "fastfields.useInternalApi", defaultValue = "false")
  private boolean useInternalApi;

  Target target() {
    if (selfContained && useInternalApi) {
      throw new UsageException(
          "useInternalApi is for the runtime, which selfContained leaves out; set only one");
    }
    return selfContained ? Target.SELF_CONTAINED : Target.WITH_RUNTIME;
  }

  Offline offline(Options options, Target target) {
    return new Offline(options, target).withInternalApi(useInternalApi);
  }

  /** Whether the project depends on the runtime. A provided or optional one reaches no user. */
  boolean shipsRuntime() {
    return project.getArtifacts().stream()
        .filter(artifact -> SHIPPED.contains(artifact.getScope()) && !artifact.isOptional())
        .anyMatch(
            artifact -> RUNTIME.equals(artifact.getGroupId() + ":" + artifact.getArtifactId()));
  }

  /** Warns if the build goes on to pack the dependencies as they are, and nothing rewrites them. */
  void warnOfUnrewrittenPacking() {
    BuildOrder order = new BuildOrder(project);
    if (!dependencies().isEmpty() && !order.runs(TransformArtifactMojo.GOAL)) {
      for (String packer : order.packers()) {
        getLog()
            .warn(
                packer
                    + " packs the original dependencies, so deny will refuse their Unsafe calls."
                    + " Add the goal transform-artifact after it, or run the result with the"
                    + " agent.");
      }
    }
  }

  void warnOfFailures(Report report) {
    for (Failure failure : report.failures()) {
      String remedy = failure.cause() + " " + failure.remedy();
      getLog()
          .warn(
              failure.className()
                  + " in "
                  + failure.origin()
                  + " is not fully rewritten. "
                  + remedy);
    }
  }
}
