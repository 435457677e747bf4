package io.github.fastfields.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedPathsTest {
  @TempDir Path home;

  @Test
  void aClassPathAndItsWildcardsAreTakenApart() throws IOException {
    Path a = Files.createFile(home.resolve("a.jar"));
    Path b = Files.createFile(home.resolve("b.JAR"));
    Path war = Files.createFile(home.resolve("c.war"));

    String classPath = String.join(File.pathSeparator, "classes", "", home + "/*", home + "/*.war");

    assertThat(TypedPaths.all(List.of(classPath))).containsExactly(Path.of("classes"), a, b, war);
  }

  @Test
  void aFileThatExistsIsTakenByItsName() throws IOException {
    Path odd = Files.createFile(home.resolve("a" + File.pathSeparator + "b.jar"));

    assertThat(TypedPaths.all(List.of(odd.toString()))).containsExactly(odd);
  }

  @Test
  void aTildeIsTheHomeFolder() {
    assertThat(TypedPaths.one("~/out")).isEqualTo(Path.of(System.getProperty("user.home"), "out"));
    assertThat(TypedPaths.one("~out")).isEqualTo(Path.of("~out"));
  }
}
