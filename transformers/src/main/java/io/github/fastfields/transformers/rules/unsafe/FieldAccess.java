package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import io.github.fastfields.runtime.abi.Operation;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the access of a known field, in a static method that takes a call of Unsafe's operands:
 * the Unsafe, the base, the offset, and any values.
 */
public final class FieldAccess {
  public static final int UNSAFE_SLOT = 0;
  public static final int BASE_SLOT = 1;
  public static final int OFFSET_SLOT = 2;
  private static final int FIRST_VALUE_SLOT = 4;

  private FieldAccess() {}

  /** With {@code getfield} or {@code putfield}. A reference of another type fails a cast. */
  public static void byInstruction(MethodVisitor code, KnownField field, Operation operation) {
    boolean writes = operation.action().writes();
    code.visitVarInsn(ALOAD, BASE_SLOT);
    code.visitTypeInsn(CHECKCAST, field.owner());
    loadValues(code, operation);
    if (field.mayRefuseValueOf(operation)) {
      code.visitTypeInsn(CHECKCAST, Type.getType(field.descriptor()).getInternalName());
    }
    code.visitFieldInsn(
        writes ? PUTFIELD : GETFIELD, field.owner(), field.name(), field.descriptor());
  }

  /** With a method of the VarHandle or the updater that is on the stack. */
  public static void byHandle(MethodVisitor code, String type, String method, Operation operation) {
    code.visitVarInsn(ALOAD, BASE_SLOT);
    loadValues(code, operation);
    code.visitMethodInsn(INVOKEVIRTUAL, type, method, handleDescriptor(operation), false);
  }

  public static String handleDescriptor(Operation operation) {
    return "(Ljava/lang/Object;" + Operation.valuesAndResult(operation.action(), operation.type());
  }

  private static void loadValues(MethodVisitor code, Operation operation) {
    Type type = Type.getType(operation.type().descriptor());
    for (int value = 0; value < operation.action().operands(); value++) {
      code.visitVarInsn(type.getOpcode(ILOAD), FIRST_VALUE_SLOT + value * type.getSize());
    }
  }
}
