package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Links the uses of members that {@code deny} leaves alone but the JDK is to remove, such as {@code
 * Unsafe.ARRAY_BYTE_BASE_OFFSET} and {@code UNSAFE.park(false, 0)}. Fences have a rule of their
 * own.
 */
final class UnrefusedUses {
  private static final Map<String, String> AFTER =
      Map.of(
          "park", "LockSupport.parkNanos(time)",
          "unpark", "LockSupport.unpark(thread)",
          "getLoadAverage", "operatingSystem.getSystemLoadAverage()",
          "addressSize", "ValueLayout.ADDRESS.byteSize()",
          "arrayIndexScale", "layout.byteSize()");

  private UnrefusedUses() {}

  static void rewrite(ClassEdit edit, UnsafeCompanions companions) {
    for (UnsafeUse use : UnsafeUse.allIn(edit)) {
      String after = AFTER.get(use.name());
      if (after != null && isMember(use.name(), use.descriptor()) && use.obstacle() == null) {
        UnsafeCompanion home = companions.withRoom();
        use.redirect(edit, home.name(), home.addStandIn(use.name(), use.accessorDescriptor()));
        edit.report(
            use.method(),
            use.instruction(),
            Decision.linked(use.name(), null, "unsafe." + use.name() + "(...)", after));
      }
    }
    for (MethodNode method : edit.methods()) {
      for (AbstractInsnNode at : method.instructions.toArray()) {
        if (at instanceof FieldInsnNode read
            && read.getOpcode() == GETSTATIC
            && read.owner.equals(UnsafeUse.UNSAFE)
            && isMember(read.name, read.desc)) {
          rewriteConstant(edit, companions.withRoom(), method, read);
        }
      }
    }
  }

  private static void rewriteConstant(
      ClassEdit edit, UnsafeCompanion home, MethodNode method, FieldInsnNode read) {
    String accessor = home.addStandIn(read.name, "()I");
    String after = "the same number, from the runtime";
    edit.report(method, read, Decision.linked(read.name, null, "Unsafe." + read.name, after));
    method.instructions.set(
        read, new MethodInsnNode(INVOKESTATIC, home.name(), accessor, "()I", false));
    edit.changed(method);
  }

  private static boolean isMember(String name, String descriptor) {
    UnrefusedMember member = UnrefusedMember.find(name);
    return member != null && member.descriptor().equals(descriptor);
  }
}
