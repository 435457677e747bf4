package io.github.fastfields.runtime.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VersionedClassesTest {
  @Test
  void namesEveryClassThatIsCompiledForJava22() throws IOException {
    try (Stream<Path> all = Files.walk(Path.of("target/classes/META-INF/versions/22"))) {
      assertThat(all.map(file -> file.getFileName().toString()).filter(n -> n.endsWith(".class")))
          .map(name -> name.replace(".class", ""))
          .containsExactlyInAnyOrderElementsOf(VersionedClasses.NAMES);
    }
  }

  @Test
  void theyLoadFromAFolder() {
    assertThat(VersionedClasses.foreignApi().getClass().getSimpleName()).isEqualTo("ForeignApi");
    assertThat(VersionedClasses.foreignApi().canAllocate()).isTrue();
  }
}
