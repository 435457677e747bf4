package io.github.fastfields.report.model;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds a jar's own {@code group:artifact:version}. A shaded jar also holds the {@code
 * pom.properties} of what it swallowed, and perhaps none of its own, so the jar's name decides.
 */
public final class Coordinates {
  private static final Pattern POM = Pattern.compile("META-INF/maven/[^/]+/[^/]+/pom\\.properties");
  private static final Pattern VERSIONED = Pattern.compile("-\\d+\\.\\d");
  private static final int MAX_POM_BYTES = 16 * 1024;
  private static final int MAX_POMS = 4096;

  private Coordinates() {}

  /** The coordinates of a jar on disk; null if it has none of its own or cannot be read. */
  public static @Nullable String of(Path jar) {
    List<byte[]> poms = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (isPomProperties(entry.getName()) && poms.size() < MAX_POMS) {
          try (InputStream in = zip.getInputStream(entry)) {
            poms.add(in.readNBytes(MAX_POM_BYTES));
          }
        }
      }
    } catch (IOException | IllegalArgumentException unreadable) {
      return null;
    }
    return of(String.valueOf(jar.getFileName()), poms);
  }

  /**
   * The coordinates of a jar whose entries are at hand, such as a nested one.
   *
   * @param jarName its file name or path
   * @param poms the content of each entry for which {@link #isPomProperties} holds
   */
  public static @Nullable String of(String jarName, List<byte[]> poms) {
    String name = OriginNames.fileName(jarName);
    List<Artifact> artifacts = new ArrayList<>();
    for (byte[] pom : poms) {
      Artifact artifact = Artifact.parse(pom);
      if (artifact != null) {
        artifacts.add(artifact);
      }
    }
    boolean renamed = artifacts.size() == 1 && !VERSIONED.matcher(name).find();
    return artifacts.stream()
        .filter(artifact -> renamed || artifact.isNamedBy(name))
        .map(Artifact::coordinates)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  public static boolean isPomProperties(String entryName) {
    return POM.matcher(entryName).matches();
  }

  private record Artifact(String group, String id, String version) {
    static @Nullable Artifact parse(byte[] pom) {
      Properties values = new Properties();
      try {
        values.load(new ByteArrayInputStream(pom));
      } catch (IOException | IllegalArgumentException malformed) {
        return null;
      }
      String group = values.getProperty("groupId");
      String id = values.getProperty("artifactId");
      String version = values.getProperty("version");
      return group == null || id == null || version == null
          ? null
          : new Artifact(group.strip(), id.strip(), version.strip());
    }

    /** Build tools may put the group before the artifact, and a version or classifier after it. */
    boolean isNamedBy(String fileName) {
      String prefix = "(" + Pattern.quote(group) + "[-._])?";
      String suffix = "([-_](\\d|" + Pattern.quote(version) + ").*|(-all|-shaded)?\\.\\w+)";
      return fileName.matches(prefix + Pattern.quote(id) + suffix);
    }

    String coordinates() {
      return group + ":" + id + ":" + version;
    }
  }
}
