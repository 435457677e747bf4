package io.github.fastfields.maven;

import io.github.fastfields.offline.Rewrite;
import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecution;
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

  /**
   * Rewrites a signed jar and removes its signature. Otherwise it is left as it is and reported.
   */
  @Parameter(property = "fastfields.dropSignatures", defaultValue = "false")
  private boolean dropSignatures;

  @Override
  void run(Options options) throws IOException {
    refuseToRunBeforePackers();
    if (archive != null) {
      if (!isArchive(archive)) {
        throw new UsageException(
            "the archive " + archive + " is no jar, war or ear that exists; check its name");
      }
      rewrite(archive, GOAL, options);
      return;
    }
    List<Artifact> chosen = chosenArtifacts();
    if (chosen.isEmpty() && !project.getPackaging().equals("pom")) {
      throw new UsageException(
          "there is no jar, war or ear to rewrite; package it first, as in"
              + " 'mvn package fastfields:transform-artifact'");
    }
    if (chosen.isEmpty()) {
      getLog().info("Skipped, since this project packages no jar, war or ear.");
    }
    for (Artifact artifact : chosen) {
      String name = artifact.hasClassifier() ? GOAL + "-" + artifact.getClassifier() : GOAL;
      rewrite(artifact.getFile(), name, options);
    }
  }

  private void refuseToRunBeforePackers() {
    List<String> late = new BuildOrder(project).packersAfter(GOAL);
    if (!late.isEmpty() && execution.getSource() != MojoExecution.Source.CLI) {
      throw new UsageException(
          GOAL
              + " runs before "
              + late.get(0)
              + ", which would pack unrewritten dependencies; declare fastfields-maven-plugin"
              + " after that plugin, or bind the goal to a later phase");
    }
  }

  private List<Artifact> chosenArtifacts() throws IOException {
    List<Artifact> archives =
        Stream.concat(Stream.of(project.getArtifact()), project.getAttachedArtifacts().stream())
            .filter(artifact -> isArchive(artifact.getFile()))
            .toList();
    if (classifier != null && !classifier.isBlank()) {
      List<Artifact> named =
          archives.stream()
              .filter(artifact -> classifier.equals(artifact.getClassifier()))
              .toList();
      if (named.isEmpty()) {
        throw new UsageException(
            "no artifact has the classifier '%s'; the build has made %s"
                .formatted(classifier, archives.stream().map(a -> a.getFile().getName()).toList()));
      }
      return named;
    }
    List<Artifact> bundles = new ArrayList<>();
    for (Artifact artifact : archives) {
      if (holdsDependencies(artifact.getFile())) {
        bundles.add(artifact);
      }
    }
    if (!bundles.isEmpty()) {
      return bundles;
    }
    List<String> packers = new BuildOrder(project).packers();
    if (!archives.isEmpty() && !packers.isEmpty() && !dependencies().isEmpty()) {
      throw new UsageException(
          packers.get(0)
              + " packs the dependencies, but no artifact of the project holds them; name the"
              + " file that it writes with the parameter archive");
    }
    return archives.stream().filter(artifact -> !artifact.hasClassifier()).toList();
  }

  private static boolean isArchive(@Nullable File file) {
    return file != null && file.isFile() && file.getName().matches("(?i).*\\.[jwe]ar");
  }

  /** Whether it has a class or a jar that is none of the project's own output. */
  private boolean holdsDependencies(File file) throws IOException {
    File testClasses = new File(project.getBuild().getTestOutputDirectory());
    try (ZipFile zip = new ZipFile(file)) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class") || name.endsWith(".jar"))
          .anyMatch(
              name ->
                  !new File(classes().toFile(), name).exists()
                      && !new File(testClasses, name).exists());
    } catch (IOException unreadable) {
      throw new IOException(
          file + ": " + unreadable.getMessage() + "; clean and build again", unreadable);
    }
  }

  private void rewrite(File packed, String name, Options options) throws IOException {
    Path file = packed.toPath();
    boolean bundle = holdsDependencies(packed);
    Path folder = workFile(name);
    PackedArchive replaced = new PackedArchive(project, file);
    if (replaced.stemsFromEarlierOutput()) {
      getLog()
          .warn(
              file.getFileName()
                  + " was not packed afresh, so what an earlier run rewrote stays as it is. Build"
                  + " with -Dmaven.jar.forceCreation, or clean first.");
    }
    Rewrite rewrite =
        offline(options, target())
            .withSignaturesDropped(dropSignatures)
            .withRuntimeInside(bundle || !shipsRuntime())
            .withClassPath(dependencies())
            .rewrite(List.of(file), folder);
    replaced.replaceWith(folder.resolve(file.getFileName()));

    getLog().info("Rewrote " + file + ". " + Reports.paragraph(rewrite.report()));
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
