package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A {@code static final} constant that stands in for the value of one field, while the field holds
 * that value. The JIT compiler can fold what is done with the constant. It lives as long as its
 * class, so a value is pinned only if a check at run time shows that it keeps nothing else alive.
 *
 * @param guards the companion that has the pin's state, and is the place for code that uses it
 * @param suffix what ends the names of its members there
 * @param holder the companion that has the constant
 */
public record Pin(Companion guards, String suffix, String holder, String descriptor) {
  static final String CONSTANT = "PINNED";
  static final String OBJECT = "Ljava/lang/Object;";

  /**
   * Loads the constant if a local holds it, in the form that C1 runs fastest. It pins nothing
   * itself, so the code that it jumps to must call {@link #test}. Not for a VarHandle.
   */
  public void loadIfPinnedOrJump(MethodVisitor code, int value, Label other) {
    code.visitVarInsn(ALOAD, value);
    code.visitFieldInsn(GETSTATIC, guards.name(), "expected" + suffix, OBJECT);
    code.visitJumpInsn(IF_ACMPNE, other);
    code.visitVarInsn(ALOAD, value);
    code.visitJumpInsn(IFNULL, other);
    loadConstant(code);
  }

  public void loadConstant(MethodVisitor code) {
    code.visitFieldInsn(GETSTATIC, holder, CONSTANT, descriptor);
  }

  /**
   * Leaves whether the value in a local is the pinned one. If none is yet, it may be from the next
   * time on.
   *
   * @param target the local with the object that an updater is applied to, or -1
   */
  public void test(MethodVisitor code, int value, int target) {
    code.visitVarInsn(ALOAD, value);
    (target < 0 ? new InsnNode(ACONST_NULL) : new VarInsnNode(ALOAD, target)).accept(code);
    guards.call("isPinned" + suffix, "(" + OBJECT + OBJECT + ")Z").accept(code);
  }
}
