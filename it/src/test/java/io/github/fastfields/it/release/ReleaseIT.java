package io.github.fastfields.it.release;

import static io.github.fastfields.it.release.ReleaseFolder.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The release folder is complete. {@link GradleIT} builds from it too. */
@Tag("long")
class ReleaseIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "runtime",
        "transformers",
        "report",
        "offline",
        "agent",
        "maven-plugin",
        "gradle-plugin",
        "byte-buddy-plugin"
      })
  void anArtifactHasSourcesJavadocChecksumsAndItsVersion(String module) throws Exception {
    String name = "fastfields-" + module;
    Path folder =
        ReleaseFolder.path().resolve("repository/io/github/fastfields/" + name + "/" + VERSION);
    for (String end : List.of(".pom", ".jar", "-sources.jar", "-javadoc.jar")) {
      Path file = folder.resolve(name + "-" + VERSION + end);
      assertThat(Path.of(file + ".sha1")).content().startsWith(digest("SHA-1", file));
    }
    try (JarFile jar = new JarFile(folder.resolve(name + "-" + VERSION + ".jar").toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Implementation-Version"))
          .isEqualTo(VERSION);
    }
  }

  @Test
  void theJarRunsAndHasItsChecksumAndNotices() throws Exception {
    Path jar = ReleaseFolder.path().resolve("fastfields.jar");

    assertThat(
            Output.of(Jvm.on(Jdk.JDK_17).command("-jar", jar.toString(), "--version")).silently())
        .contains(VERSION);
    assertThat(Path.of(jar + ".sha256")).content().startsWith(digest("SHA-256", jar));
    assertThat(jar.resolveSibling("notices/README.txt")).content().contains("ASM", "Gson");
  }

  @Test
  void aMavenBuildWithAnEmptyLocalRepositoryUsesIt(@TempDir Path folder) throws Exception {
    Path build = ReleaseFolder.copyOfBuild("maven", folder);
    ProcessBuilder maven =
        new ProcessBuilder(
            ReleaseFolder.script(Path.of(System.getProperty("maven.home"), "bin/mvn"), ".cmd"),
            "--batch-mode",
            "-Dmaven.repo.local=" + folder.resolve("local"),
            "-Drelease=" + ReleaseFolder.repositoryUrl(),
            "-Dfastfields.version=" + VERSION,
            "io.github.fastfields:fastfields-maven-plugin:transform-dependencies");
    Output output = Output.of(maven.directory(build.toFile()));

    assertThat(output.exit()).as(output.out()).isZero();
    assertThat(output.out().lines().filter(line -> line.contains("Downloaded from")))
        .filteredOn(line -> line.contains("/io/github/fastfields/"))
        .isNotEmpty()
        .allMatch(line -> line.contains("from release:"));
    assertThat(build.resolve("target/fastfields/lib/fastfields-runtime.jar")).exists();
  }

  private static String digest(String algorithm, Path file) throws Exception {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance(algorithm).digest(Files.readAllBytes(file)));
  }
}
