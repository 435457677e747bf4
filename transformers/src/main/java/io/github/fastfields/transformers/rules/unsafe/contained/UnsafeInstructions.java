package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The few instructions that several steps of the self-contained rewrite recognise or write. */
final class UnsafeInstructions {
  static final String UNSAFE = "L" + UnsafeUse.UNSAFE + ";";

  private UnsafeInstructions() {}

  static boolean isOffsetQuery(AbstractInsnNode at) {
    return at.getOpcode() == INVOKEVIRTUAL
        && Code.calls(at, UnsafeUse.UNSAFE, "objectFieldOffset")
        && ((MethodInsnNode) at).desc.equals("(Ljava/lang/reflect/Field;)J");
  }

  static boolean isFieldLookup(AbstractInsnNode at) {
    return at instanceof MethodInsnNode call
        && call.owner.equals("java/lang/Class")
        && (call.name.equals("getDeclaredField") || call.name.equals("getField"))
        && call.desc.equals("(Ljava/lang/String;)Ljava/lang/reflect/Field;");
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
}
