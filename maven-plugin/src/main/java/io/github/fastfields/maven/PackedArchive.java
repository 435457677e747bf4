package io.github.fastfields.maven;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.maven.project.MavenProject;

/**
 * An archive of the project that a goal replaces with its own output. Maven's archivers keep an
 * archive that is newer than all of its inputs, so the next build would start from that output.
 *
 * @param classifier empty for the main artifact, and for a file that is not attached
 */
record PackedArchive(MavenProject project, Path file, String classifier) {
  /** Some file systems keep times only to this many milliseconds. */
  private static final long CLOCK_STEP = 2000;

  /** Whether it has a class or a jar that is none of the project's own output. */
  boolean holdsDependencies() throws IOException {
    String classes = project.getBuild().getOutputDirectory();
    String testClasses = project.getBuild().getTestOutputDirectory();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class") || name.endsWith(".jar"))
          .anyMatch(
              name -> !new File(classes, name).exists() && !new File(testClasses, name).exists());
    } catch (IOException unreadable) {
      throw new IOException(
          file + ": " + unreadable.getMessage() + "; clean and build again", unreadable);
    }
  }

  /** Moves {@code output} over the archive, and has the next build pack the archive afresh. */
  void replaceWith(Path output) throws IOException {
    Files.move(output, file, REPLACE_EXISTING);
    Files.writeString(stamp(), Long.toString(file.toFile().lastModified()));
    // The jar, war and ear plugins generate this input, and pack it under META-INF/maven.
    Path input = Path.of(project.getBuild().getDirectory(), "maven-archiver", "pom.properties");
    if (Files.exists(input)) {
      Files.setLastModifiedTime(
          input, FileTime.fromMillis(file.toFile().lastModified() + CLOCK_STEP));
    }
  }

  /** Whether it still is an earlier output, or shade has taken that for the project's own jar. */
  boolean stemsFromEarlierOutput() throws IOException {
    String written = Files.exists(stamp()) ? Files.readString(stamp()) : "";
    return Stream.of(file, file.resolveSibling("original-" + file.getFileName()))
        .anyMatch(archive -> written.equals(Long.toString(archive.toFile().lastModified())));
  }

  private Path stamp() {
    return Path.of(project.getBuild().getDirectory(), "fastfields", file.getFileName() + ".time");
  }
}
