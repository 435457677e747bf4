package io.github.fastfields.offline.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;

class JdkClassesTest {
  @Test
  void theClassesOfAJdkNewerThanAsmCanBeRead() {
    byte[] future = JdkClasses.find("java/lang/Thread");
    future[7] = 120;

    assertThatIllegalArgumentException().isThrownBy(() -> new ClassReader(future));
    assertThat(new ClassReader(JdkClasses.withKnownVersion(future)).getSuperName())
        .isEqualTo("java/lang/Object");
  }
}
