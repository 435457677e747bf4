package io.github.fastfields.maven;

import io.github.fastfields.transformers.UsageException;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecution;
import org.jspecify.annotations.Nullable;

/** Finds the archives of a project that a goal is to change. */
record ArchiveChoice(FastFieldsMojo mojo) {
  /**
   * The given file, or the artifact with the classifier. Without either, every artifact that holds
   * dependencies, or else the main one.
   */
  List<PackedArchive> of(@Nullable File archive, @Nullable String classifier) throws IOException {
    refuseToRunBeforePackers();
    if (archive != null) {
      if (!isArchive(archive)) {
        throw new UsageException(
            "the archive " + archive + " is no jar, war or ear that exists; check its name");
      }
      return List.of(new PackedArchive(mojo.project, archive.toPath(), ""));
    }
    List<PackedArchive> built =
        Stream.concat(
                Stream.of(mojo.project.getArtifact()), mojo.project.getAttachedArtifacts().stream())
            .filter(artifact -> isArchive(artifact.getFile()))
            .map(this::packed)
            .toList();
    List<PackedArchive> chosen =
        classifier == null || classifier.isBlank() ? fattest(built) : named(classifier, built);
    if (chosen.isEmpty() && !mojo.project.getPackaging().equals("pom")) {
      throw new UsageException(
          "there is no jar, war or ear yet; package it first, as in 'mvn package fastfields:%s'"
              .formatted(mojo.execution.getGoal()));
    }
    if (chosen.isEmpty()) {
      mojo.getLog().info("Skipped, since this project packages no jar, war or ear.");
    }
    return chosen;
  }

  private void refuseToRunBeforePackers() {
    String goal = mojo.execution.getGoal();
    List<String> late = new BuildOrder(mojo.project).packersAfter(goal);
    if (!late.isEmpty() && mojo.execution.getSource() != MojoExecution.Source.CLI) {
      throw new UsageException(
          goal
              + " runs before "
              + late.get(0)
              + ", whose archive it would miss; declare fastfields-maven-plugin after that"
              + " plugin, or bind the goal to a later phase");
    }
  }

  private static List<PackedArchive> named(String classifier, List<PackedArchive> built) {
    List<PackedArchive> named =
        built.stream().filter(each -> each.classifier().equals(classifier)).toList();
    if (named.isEmpty()) {
      throw new UsageException(
          "no artifact has the classifier '%s'; the build has made %s"
              .formatted(
                  classifier, built.stream().map(each -> each.file().getFileName()).toList()));
    }
    return named;
  }

  private List<PackedArchive> fattest(List<PackedArchive> built) throws IOException {
    List<PackedArchive> bundles = new ArrayList<>();
    for (PackedArchive each : built) {
      if (each.holdsDependencies()) {
        bundles.add(each);
      }
    }
    if (!bundles.isEmpty()) {
      return bundles;
    }
    List<String> packers = new BuildOrder(mojo.project).packers();
    if (!built.isEmpty() && !packers.isEmpty() && !mojo.dependencies().isEmpty()) {
      throw new UsageException(
          packers.get(0)
              + " packs the dependencies, but no artifact of the project holds them; name the"
              + " file that it writes with the parameter archive");
    }
    return built.stream().filter(each -> each.classifier().isEmpty()).toList();
  }

  private PackedArchive packed(Artifact artifact) {
    String classifier = Objects.requireNonNullElse(artifact.getClassifier(), "");
    return new PackedArchive(mojo.project, artifact.getFile().toPath(), classifier);
  }

  private static boolean isArchive(@Nullable File file) {
    return file != null && file.isFile() && file.getName().matches("(?i).*\\.[jwe]ar");
  }
}
