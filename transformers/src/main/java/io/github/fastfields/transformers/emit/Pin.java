package io.github.fastfields.transformers.emit;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.spi.Companion;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A constant that stands in for the value of one field, while the two are the same object.
 *
 * @param guards the companion that has the pin's state, and is the place for code that uses it
 * @param suffix what ends the names of its members there
 * @param holder the companion that has the constant
 * @param learns whether it picks its value among those in use, and turns off if that keeps
 *     changing. If not, it takes what was last offered before its first use, and costs less.
 */
public record Pin(
    Companion guards, String suffix, String holder, String descriptor, boolean learns) {
  static final String CONSTANT = "PINNED";
  static final String OBJECT = "Ljava/lang/Object;";

  /**
   * Jumps unless the value in a local is the pinned one, and otherwise loads the constant.
   *
   * @param target the local with the object that an updater is applied to, or -1
   */
  public void loadOrJump(MethodVisitor code, int value, int target, Label other) {
    if (learns) {
      test(code, value, target);
      code.visitJumpInsn(IFEQ, other);
    } else {
      code.visitVarInsn(ALOAD, value);
      code.visitFieldInsn(GETSTATIC, holder, CONSTANT, descriptor);
      code.visitJumpInsn(IF_ACMPNE, other);
    }
    code.visitFieldInsn(GETSTATIC, holder, CONSTANT, descriptor);
  }

  /**
   * The same for a pin that learns, in the form that C1 runs fastest. It learns nothing itself, so
   * the code that it jumps to must call {@link #test}.
   */
  public void loadIfLearnedOrJump(MethodVisitor code, int value, Label other) {
    code.visitVarInsn(ALOAD, value);
    code.visitFieldInsn(GETSTATIC, guards.name(), "expected" + suffix, OBJECT);
    code.visitJumpInsn(IF_ACMPNE, other);
    code.visitVarInsn(ALOAD, value);
    code.visitJumpInsn(IFNULL, other);
    code.visitFieldInsn(GETSTATIC, holder, CONSTANT, descriptor);
  }

  /** Shows a value to a pin that learns, and leaves whether it is the pinned one. */
  public void test(MethodVisitor code, int value, int target) {
    code.visitVarInsn(ALOAD, value);
    (target < 0 ? new InsnNode(ACONST_NULL) : new VarInsnNode(ALOAD, target)).accept(code);
    String test = "(" + OBJECT + OBJECT + ")Z";
    code.visitMethodInsn(INVOKESTATIC, guards.name(), "isPinned" + suffix, test, false);
  }

  /** Takes from the stack a value that is known to be safe to hold. */
  public AbstractInsnNode offer() {
    return learns
        ? new MethodInsnNode(
            INVOKESTATIC, guards.name(), "offer" + suffix, "(" + OBJECT + ")V", false)
        : new FieldInsnNode(PUTSTATIC, guards.name(), "seed" + suffix, OBJECT);
  }
}
