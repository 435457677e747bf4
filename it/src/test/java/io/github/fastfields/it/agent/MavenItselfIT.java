package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Maven's own Guava and Guice use Unsafe. */
@DisabledOnOs(OS.WINDOWS)
class MavenItselfIT {
  @TempDir Path folder;

  @Test
  void mavenSaysNothingAboutUnsafeOnJdk25() throws Exception {
    Files.writeString(
        folder.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>example</groupId><artifactId>empty</artifactId><version>1</version>
        </project>
        """);
    String maven = Path.of(System.getProperty("maven.home"), "bin", "mvn").toString();
    ProcessBuilder command = new ProcessBuilder(maven, "--batch-mode", "--offline", "validate");
    command.environment().put("JAVA_HOME", JDK_25.home().toString());
    command.environment().put("MAVEN_OPTS", "-javaagent:" + Jvm.FASTFIELDS_JAR);
    command.environment().remove("MAVEN_ARGS");
    Output output = Output.of(command.directory(folder.toFile()));
    assertThat(output.out()).contains("BUILD SUCCESS");
    assertThat(output.err()).doesNotContain("Unsafe", "fastfields");
  }
}
