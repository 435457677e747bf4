package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The frame of an accessor that tries a fast access and otherwise takes the general path. Every
 * byte counts: C1 inlines 35, and a tenth less at each level.
 */
final class AccessorCode {
  static final int UNSAFE = 0;
  static final int BASE = 1;
  static final int OFFSET = 2;

  private static final int FIRST_VALUE = 4;
  private static final String FAILURE = "java/lang/RuntimeException";

  final MethodVisitor code;

  private final Operation operation;
  private final String descriptor;
  private final boolean catches;
  private final Label missed = new Label();
  private final Label failed = new Label();

  /**
   * Starts the accessor.
   *
   * @param catches whether the access may throw. Casts, bounds and null checks all come before
   *     memory is touched, so the general path can then start over.
   */
  AccessorCode(MethodVisitor code, UnsafeSite site, boolean catches) {
    this.code = code;
    this.operation = site.operation();
    this.descriptor = site.use().accessorDescriptor();
    this.catches = catches;
    if (catches) {
      Label start = new Label();
      code.visitTryCatchBlock(start, failed, failed, FAILURE);
      code.visitLabel(start);
    }
  }

  void fallBackIf(int jump) {
    code.visitJumpInsn(jump, missed);
  }

  /** Pushes the values that the operation stores, adds or expects. */
  void loadValues() {
    LinkedCall.loadParameters(code, descriptor, FIRST_VALUE);
  }

  /** Pushes the values and calls the VarHandle that is on the stack under these coordinates. */
  void callHandle(String coordinates) {
    loadValues();
    invokeHandle(code, operation, coordinates);
  }

  static void invokeHandle(MethodVisitor code, Operation operation, String coordinates) {
    String type =
        "(" + coordinates + Operation.valuesAndResult(operation.action(), operation.type());
    String mode = operation.action().handleMethod();
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/invoke/VarHandle", mode, type, false);
  }

  /** Returns the result of the access, and writes the way to the companion's general path. */
  void finish(String companion, String general, boolean hasFrames) {
    returnResult();
    if (catches) {
      code.visitLabel(failed);
      if (hasFrames) {
        code.visitFrame(F_SAME1, 0, null, 1, new Object[] {FAILURE});
      }
      code.visitInsn(POP);
    }
    code.visitLabel(missed);
    if (hasFrames) {
      code.visitFrame(F_SAME, 0, null, 0, null);
    }
    call(companion, general);
    finish();
  }

  /** Passes all arguments to a method of the same descriptor. */
  void call(String companion, String method) {
    LinkedCall.loadParameters(code, descriptor, UNSAFE);
    code.visitMethodInsn(INVOKESTATIC, companion, method, descriptor, false);
  }

  /** Returns the result that is on the stack, as the method's last instruction. */
  void finish() {
    returnResult();
    int slots = (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - 1;
    code.visitMaxs(slots, slots);
  }

  private void returnResult() {
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
  }
}
