package io.github.fastfields.maven;

import io.github.fastfields.offline.Offline;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.model.Failure;
import java.nio.file.Path;
import java.util.List;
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
  boolean selfContained;

  /**
   * Exports jdk.internal.misc to the class path, in manifests and fastfields.args. The runtime then
   * has real offsets and the last resort, and the JDK never warns.
   */
  @Parameter(property = "fastfields.useInternalApi", defaultValue = "false")
  private boolean useInternalApi;

  /**
   * Rewrites a signed jar and removes its signature. Otherwise it is left as it is and reported.
   */
  @Parameter(property = "fastfields.dropSignatures", defaultValue = "false")
  private boolean dropSignatures;

  Offline offline(Options options, List<Path> classPath, boolean runtimeInside) {
    return new Offline(
        options,
        new Offline.Settings(
            selfContained, useInternalApi, dropSignatures, runtimeInside, classPath));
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
      getLog()
          .warn(
              "%s in %s is not fully rewritten. %s %s"
                  .formatted(
                      failure.className(), failure.origin(), failure.cause(), failure.remedy()));
    }
  }
}
