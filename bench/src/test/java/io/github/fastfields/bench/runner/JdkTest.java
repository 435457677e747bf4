package io.github.fastfields.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdkTest {
  @Test
  void findsTheJdkThatRunsTheBuild() throws IOException {
    int feature = Runtime.version().feature();
    assertThat(Jdk.find(feature).map(jdk -> jdk.version().feature())).contains(feature);
  }

  @Test
  void takesNoVersionForAnotherThatStartsAlike() throws IOException {
    assertThat(Jdk.find(2)).isEmpty();
  }

  @Test
  void refusesAFolderThatIsNoJdk(@TempDir Path folder) {
    assertThatThrownBy(() -> Jdk.at(folder)).hasMessageContaining("is not a JDK's home");
  }
}
