package io.github.fastfields.agent.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.V17;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.UnrefusedMember;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

class UnsafePatchTest {
  private static final int VERSION_AT = 7;

  @Test
  void aClassFileThatIsNewerThanAsmIsPatchedAndKeepsItsVersion() {
    ClassWriter empty = new ClassWriter(0);
    empty.visit(V17, ACC_PUBLIC, UnsafeShape.UNSAFE, null, "java/lang/Object", null);
    byte[] future = empty.toByteArray();
    future[VERSION_AT] = 120;
    assertThatThrownBy(() -> new ClassReader(future)).isInstanceOf(IllegalArgumentException.class);

    byte[] patched = UnsafePatch.apply(future, UnsafePatch.Linked.NONE, true).bytes();

    assertThat(patched[VERSION_AT]).isEqualTo((byte) 120);
    patched[VERSION_AT] = (byte) V17;
    UnsafeShape restored = new UnsafeShape(new ClassReader(patched));
    assertThat(Operation.all()).allMatch(each -> restored.forwards(each.name(), each.descriptor()));
    assertThat(UnrefusedMember.all())
        .allMatch(each -> restored.has(each.name(), each.descriptor()));
  }
}
