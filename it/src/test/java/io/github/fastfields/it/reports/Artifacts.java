package io.github.fastfields.it.reports;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.condition.OS;

/** Fetches jars that cannot be this module's dependencies, such as two versions of one library. */
final class Artifacts {
  private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0";

  private Artifacts() {}

  /** Copies each {@code group:artifact:version} into {@code folder}, without its dependencies. */
  static void copy(List<String> coordinates, Path folder) throws Exception {
    String items = xml("artifactItem", coordinates);
    String[] plugin = PLUGIN.split(":", -1);
    maven(
        folder,
        "<build><plugins><plugin><artifactId>%s</artifactId><version>%s</version>"
                .formatted(plugin[1], plugin[2])
            + "<configuration><artifactItems>"
            + items
            + "</artifactItems></configuration></plugin></plugins></build>",
        PLUGIN + ":copy");
  }

  /** Copies them with all that they need at run time. */
  static void copyWithDependencies(List<String> coordinates, Path folder) throws Exception {
    maven(
        folder,
        "<dependencies>" + xml("dependency", coordinates) + "</dependencies>",
        PLUGIN + ":copy-dependencies");
  }

  static Path jarOf(String coordinates, Path folder) {
    return folder.resolve(
        coordinates.substring(coordinates.indexOf(':') + 1).replace(':', '-') + ".jar");
  }

  private static String xml(String element, List<String> coordinates) {
    return coordinates.stream()
        .map(each -> each.split(":", -1))
        .map(
            parts ->
                "<%1$s><groupId>%2$s</groupId><artifactId>%3$s</artifactId><version>%4$s</version></%1$s>"
                    .formatted(element, parts[0], parts[1], parts[2]))
        .collect(Collectors.joining());
  }

  private static void maven(Path folder, String content, String goal) throws Exception {
    Files.writeString(
        Files.createDirectories(folder).resolve("pom.xml"),
        "<project><modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>jars</artifactId>"
            + "<version>1</version>"
            + content
            + "</project>");
    String launcher = OS.WINDOWS.isCurrentOs() ? "mvn.cmd" : "mvn";
    Path maven = Path.of(System.getProperty("maven.home"), "bin", launcher);
    ProcessBuilder command =
        new ProcessBuilder(
            maven.toString(), "--batch-mode", "--quiet", goal, "-DoutputDirectory=" + folder);
    Output output = Output.of(command.directory(folder.toFile()));
    assertThat(output.exit()).as(output.out()).isZero();
  }
}
