package io.github.fastfields.maven;

import io.github.fastfields.offline.Rewrite;
import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the packaged jar, war or ear where it is, with the dependencies that it holds. Declare
 * it after the plugin that packs them.
 */
@Mojo(
    name = TransformArtifactMojo.GOAL,
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class TransformArtifactMojo extends OfflineMojo {
  static final String GOAL = "transform-artifact";

  /**
   * The classifier of the one artifact to rewrite. Without it, every artifact that holds
   * dependencies is rewritten, or the main artifact if none does.
   */
  @Parameter(property = "fastfields.classifier")
  private @Nullable String classifier;

  /** The one file to rewrite, for an archive that is not attached to the project. */
  @Parameter(property = "fastfields.archive")
  private @Nullable File archive;

  @Override
  void run(Options options) throws IOException {
    for (PackedArchive packed : new ArchiveChoice(this).of(archive, classifier)) {
      rewrite(packed, options);
    }
  }

  private void rewrite(PackedArchive replaced, Options options) throws IOException {
    String name = replaced.classifier().isEmpty() ? GOAL : GOAL + "-" + replaced.classifier();
    Path file = replaced.file();
    boolean bundle = replaced.holdsDependencies();
    Path folder = workFile(name);
    if (replaced.stemsFromEarlierOutput()) {
      getLog()
          .warn(
              file.getFileName()
                  + " was not packed afresh, so what an earlier run rewrote stays as it is. Build"
                  + " with -Dmaven.jar.forceCreation, or clean first.");
    }
    Rewrite rewrite =
        offline(options, dependencies(), bundle || !shipsRuntime()).rewrite(List.of(file), folder);
    replaced.replaceWith(folder.resolve(file.getFileName()));

    getLog().info("Rewrote " + file + ". " + Reports.paragraph(rewrite.report()));
    rewrite.notes().forEach(getLog()::info);
    warnOfFailures(rewrite.report());
    if (!bundle && !dependencies().isEmpty()) {
      getLog()
          .warn(
              "That leaves out the dependencies, since "
                  + file.getFileName()
                  + " holds none. The goal transform-dependencies rewrites copies of them.");
    }
    write(rewrite.report(), workFile(name + ".html"));
    Path arguments = folder.resolve(Rewrite.ARGUMENTS);
    if (rewrite.javaArguments().contains("-jar")) {
      getLog().info("Run with: java -jar \"" + file + "\"");
    } else if (Files.size(arguments) > 0) {
      getLog().warn("Start the JVM that runs it with \"@" + arguments + "\".");
    }
  }
}
