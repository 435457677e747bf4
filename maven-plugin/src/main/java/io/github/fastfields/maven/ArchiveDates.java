package io.github.fastfields.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Maven's archivers keep a file that is newer than their inputs. The next build would then take a
 * rewritten archive for the project's own jar, and changed options would have no effect.
 */
final class ArchiveDates {
  /** Some file systems keep times only to this many milliseconds. */
  private static final long CLOCK_STEP = 2000;

  /** Under a day in all. */
  private static final int STEPS = 40_000;

  private ArchiveDates() {}

  /**
   * Dates an archive before the project's classes, or its POM if it has none. How long before
   * depends on the content: Maven 3.8 and rsync skip a file of unchanged size and time.
   */
  static void makeStale(Path archive, Path classes, File pom) throws IOException {
    long steps;
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      steps = 1 + zip.stream().mapToLong(ZipEntry::getCrc).sum() % STEPS;
    }
    long time = oldestIn(classes, pom.lastModified()) - steps * CLOCK_STEP;
    Files.setLastModifiedTime(archive, FileTime.fromMillis(Math.max(0, time)));
  }

  private static long oldestIn(Path classes, long withoutAny) throws IOException {
    if (!Files.isDirectory(classes)) {
      return withoutAny;
    }
    try (Stream<Path> files = Files.walk(classes)) {
      return files
          .filter(file -> file.toString().endsWith(".class"))
          .mapToLong(file -> file.toFile().lastModified())
          .min()
          .orElse(withoutAny);
    }
  }
}
