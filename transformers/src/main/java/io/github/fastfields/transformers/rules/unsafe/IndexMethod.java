package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.spi.Companion;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Writes the companion's method from an offset to an array index, in the forms that C2 cancels best
 * against the caller's own arithmetic. In an array of primitives, an offset that is no element's
 * makes the access throw. In any array, so does every offset while the constants are unset.
 */
final class IndexMethod {
  private final Companion companion;
  private final Constants.OfArray constant;
  private final MethodVisitor code;

  private IndexMethod(Companion companion, Constants.OfArray constant) {
    this.companion = companion;
    this.constant = constant;
    this.code = companion.addMethod(constant.indexMethod(), "(J)I");
  }

  /** Call it after the offset is stored and before the handle is, with the answer on the stack. */
  static void add(
      Companion companion,
      Constants.OfArray constant,
      ValueType element,
      boolean servesInstructions) {
    IndexMethod method = new IndexMethod(companion, constant);
    if (element == ValueType.REFERENCE) {
      method.ofReferences(servesInstructions);
    } else if (element.primitiveSize() == 1) {
      method.ofBytes(servesInstructions);
    } else {
      method.ofWiderPrimitives(element.primitiveSize());
    }
    method.code.visitMaxs(0, 0);
  }

  /**
   * {@code (int) (distance << 32 - shift >>> 32)}, since a single shift would leave C2 a 64-bit
   * mask. Unchecked: on Unsafe a misaligned reference, or one gigabytes away, crashes the JVM.
   */
  private void ofReferences(boolean servesInstructions) {
    MethodVisitor initializer = companion.initializer();
    Constants.element(initializer, 2, "java/lang/Integer");
    initializer.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Integer", "intValue", "()I", false);
    initializer.visitInsn(INEG);
    initializer.visitIntInsn(BIPUSH, Integer.SIZE);
    initializer.visitInsn(IADD);

    requireHandleIf(servesInstructions);
    pushDistance();
    storeAndPush("SHIFT");
    code.visitInsn(LSHL);
    code.visitIntInsn(BIPUSH, Integer.SIZE);
    code.visitInsn(LUSHR);
    code.visitInsn(L2I);
    code.visitInsn(IRETURN);
  }

  private void ofBytes(boolean servesInstructions) {
    requireHandleIf(servesInstructions);
    pushDistance();
    returnExactInt();
  }

  /** {@code (distance & size - 1) < ONE ? toIntExact(distance >> shift) : -1}. */
  private void ofWiderPrimitives(int size) {
    // It is 0 until it is stored, so the alignment test also shows that the offset is set.
    companion.initializer().visitInsn(ICONST_1);

    Label misaligned = new Label();
    pushDistance();
    code.visitInsn(DUP2);
    code.visitLdcInsn(size - 1L);
    code.visitInsn(LAND);
    code.visitInsn(L2I);
    storeAndPush("ONE");
    code.visitJumpInsn(IF_ICMPGE, misaligned);
    code.visitInsn(ICONST_0 + Integer.numberOfTrailingZeros(size));
    code.visitInsn(LSHR);
    returnExactInt();
    code.visitLabel(misaligned);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {LONG});
    code.visitInsn(ICONST_M1);
    code.visitInsn(IRETURN);
  }

  /**
   * Array instructions use no handle, so nothing else would throw while the constants are unset.
   */
  private void requireHandleIf(boolean servesInstructions) {
    if (servesInstructions) {
      constant.handle(code);
      code.visitMethodInsn(
          INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
      code.visitInsn(POP);
    }
  }

  private void pushDistance() {
    code.visitVarInsn(LLOAD, 0);
    constant.firstElement(code);
    code.visitInsn(LSUB);
  }

  /** Makes a constant of the int on the initialiser's stack, and reads it here. */
  private void storeAndPush(String name) {
    companion.addConstant(name + constant.number(), "I");
    code.visitFieldInsn(GETSTATIC, companion.name(), name + constant.number(), "I");
  }

  private void returnExactInt() {
    code.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "toIntExact", "(J)I", false);
    code.visitInsn(IRETURN);
  }
}
