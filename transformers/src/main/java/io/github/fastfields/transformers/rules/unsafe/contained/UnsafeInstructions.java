package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The few instructions that several steps of the self-contained rewrite recognise or write. */
final class UnsafeInstructions {
  static final String UNSAFE = "L" + UnsafeUse.UNSAFE + ";";

  private UnsafeInstructions() {}

  /** The refused method that an instruction calls, or null. */
  static @Nullable Operation refusedCall(AbstractInsnNode at) {
    return at.getOpcode() == INVOKEVIRTUAL
            && at instanceof MethodInsnNode call
            && call.owner.equals(UnsafeUse.UNSAFE)
        ? Operation.find(call.name, call.desc)
        : null;
  }

  static boolean isOffsetQuery(AbstractInsnNode at) {
    Operation operation = refusedCall(at);
    return operation != null && operation.action() == Action.OBJECT_FIELD_OFFSET;
  }

  static boolean isFieldLookup(AbstractInsnNode at) {
    return at instanceof MethodInsnNode call
        && call.owner.equals("java/lang/Class")
        && (call.name.equals("getDeclaredField") || call.name.equals("getField"))
        && call.desc.equals("(Ljava/lang/String;)Ljava/lang/reflect/Field;");
  }

  /** Whether this reads or writes a static {@code long}, as offsets are kept. */
  static boolean isStaticLong(AbstractInsnNode at) {
    return (at.getOpcode() == GETSTATIC || at.getOpcode() == PUTSTATIC)
        && ((FieldInsnNode) at).desc.equals("J");
  }

  /**
   * Drops the Unsafe on top of the stack. A null one must still throw, since libraries test for
   * Unsafe that way.
   */
  static void dropUnsafe(MethodVisitor code) {
    code.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
    code.visitInsn(POP);
  }

  static boolean inSamePackage(String one, String other) {
    return one.substring(0, one.lastIndexOf('/') + 1)
        .equals(other.substring(0, other.lastIndexOf('/') + 1));
  }
}
