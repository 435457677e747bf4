package io.github.fastfields.transformers.emit;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A {@code static final} constant that stands in for the value of one field, while the field holds
 * that value. The JIT compiler can fold what is done with the constant.
 *
 * @param guards the companion that has the pin's state, and is the place for code that uses it
 * @param suffix what ends the names of its members there
 * @param holder the companion that has the constant
 */
public record Pin(
    Companion guards, String suffix, String holder, String descriptor, Policy policy) {
  /** Which value is pinned. All but the first turn their guard off if the value keeps changing. */
  public enum Policy {
    /**
     * The first that is {@linkplain Pin#offer offered}, which must come before any use. Cheapest.
     */
    FIXED,
    /** The first that is offered. */
    OFFERED,
    /** The first that is used. */
    ANY,
    /** The first that is offered, or that is used and is seen to keep nothing else alive. */
    CHECKED,
    /** The same, but the constant is a copy of that VarHandle, and must not be handed on. */
    COPIED
  }

  static final String CONSTANT = "PINNED";
  static final String OBJECT = "Ljava/lang/Object;";

  /**
   * Starts a static method: jumps unless the value in a local is the pinned one, and otherwise
   * loads the constant.
   *
   * @param target the local with the object that an updater is applied to, or -1
   * @param failed where to go, with a {@code Throwable} on the stack, if the constant cannot be
   *     read
   * @return whether {@code failed} is used
   */
  public boolean loadOrJump(MethodVisitor code, int value, int target, Label other, Label failed) {
    if (policy == Policy.FIXED) {
      Label start = new Label();
      Label end = new Label();
      code.visitTryCatchBlock(start, end, failed, null);
      code.visitLabel(start);
      loadConstant(code);
      code.visitLabel(end);
      code.visitVarInsn(ALOAD, value);
      code.visitJumpInsn(IF_ACMPNE, other);
    } else {
      test(code, value, target);
      code.visitJumpInsn(IFEQ, other);
    }
    loadConstant(code);
    return policy == Policy.FIXED;
  }

  /**
   * The same for a {@code CHECKED} pin, in the form that C1 runs fastest. It pins nothing itself,
   * so the code that it jumps to must call {@link #test}.
   */
  public void loadIfPinnedOrJump(MethodVisitor code, int value, Label other) {
    code.visitVarInsn(ALOAD, value);
    code.visitFieldInsn(GETSTATIC, guards.name(), "expected" + suffix, OBJECT);
    code.visitJumpInsn(IF_ACMPNE, other);
    code.visitVarInsn(ALOAD, value);
    code.visitJumpInsn(IFNULL, other);
    loadConstant(code);
  }

  void loadConstant(MethodVisitor code) {
    code.visitFieldInsn(GETSTATIC, holder, CONSTANT, descriptor);
  }

  /** Leaves whether a value is the pinned one. If none is yet, it may be from the next time on. */
  public void test(MethodVisitor code, int value, int target) {
    code.visitVarInsn(ALOAD, value);
    (target < 0 ? new InsnNode(ACONST_NULL) : new VarInsnNode(ALOAD, target)).accept(code);
    String test = "(" + OBJECT + OBJECT + ")Z";
    code.visitMethodInsn(INVOKESTATIC, guards.name(), "isPinned" + suffix, test, false);
  }

  /**
   * Takes from the stack a value that is safe to hold as long as the edited class. Needs one slot
   * more.
   */
  public InsnList offer(ClassEdit edit) {
    InsnList code = new InsnList();
    // Class literals need Java 5, and older classes are not written to be hidden.
    code.add(
        edit.majorVersion() >= Opcodes.V1_5
            ? new LdcInsnNode(Type.getObjectType(edit.node().name))
            : new InsnNode(ACONST_NULL));
    String offer = "(" + OBJECT + "Ljava/lang/Class;)V";
    code.add(new MethodInsnNode(INVOKESTATIC, guards.name(), "offer" + suffix, offer, false));
    return code;
  }
}
