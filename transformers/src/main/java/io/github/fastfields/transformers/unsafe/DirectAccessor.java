package io.github.fastfields.transformers.unsafe;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.V1_6;

import io.github.fastfields.runtime.table.Action;
import io.github.fastfields.runtime.table.Operation;
import io.github.fastfields.runtime.table.ValueType;
import io.github.fastfields.transformers.ClassEdit;
import io.github.fastfields.transformers.Companion;
import io.github.fastfields.transformers.Decision;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes the accessor of a direct site:
 *
 * <pre>{@code
 * if (offset == OFFSET && unsafe != null && base instanceof Owner) return HANDLE.getVolatile(base);
 * return linked(unsafe, base, offset);
 * }</pre>
 *
 * <p>Where a plain field access means the same, it goes in the field's own class instead, because
 * that is over twice as fast as a VarHandle until C2 compiles it.
 */
final class DirectAccessor {
  private static final int BASE = 1;
  private static final int OFFSET = 2;
  private static final int FIRST_VALUE = 4;
  private static final String WRONG_TYPE = "java/lang/ClassCastException";

  private final ClassEdit edit;
  private final Companion companion;
  private final UnsafeSite site;
  private final KnownField field;
  private final Action action;
  private final String descriptor;
  private final Label missed = new Label();

  DirectAccessor(ClassEdit edit, Companion companion, UnsafeSite site, KnownField field) {
    this.edit = edit;
    this.companion = companion;
    this.site = site;
    this.field = field;
    this.action = site.operation().action();
    this.descriptor = site.use().accessorDescriptor();
  }

  /** Adds the accessor, which falls back on the companion's method {@code linked}, and uses it. */
  Decision add(FieldConstants constants, String linked) {
    FieldConstants.Reader constant = constants.of(companion, field);
    if (isPlainFieldAccess()) {
      MethodNode code = edit.addMethod(linked, descriptor);
      guard(code, constant);
      accessField(code);
      fallBack(code, linked, edit.majorVersion() >= V1_6);
      int parameterSlots = (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - 1;
      code.visitMaxs(parameterSlots, parameterSlots);
      site.use().redirect(edit, edit.node().name, code.name);
      return site.direct(site.text().plain(field));
    }
    String name = linked + "$direct";
    MethodVisitor code = companion.addMethod(name, descriptor);
    accessHandle(code, constant);
    fallBack(code, linked, true);
    code.visitMaxs(0, 0);
    site.use().redirect(edit, companion.name(), name);
    return site.direct(site.text().throughHandle(field));
  }

  private boolean isPlainFieldAccess() {
    boolean sameOrdering =
        field.isVolatile()
            ? action == Action.GET_VOLATILE || action == Action.PUT_VOLATILE
            : action.isPlain();
    return sameOrdering && isOwnField() && edit.mayAddMembers() && !mayStoreWrongType();
  }

  private boolean isOwnField() {
    return field.owner().equals(edit.node().name);
  }

  private boolean mayStoreWrongType() {
    return action.writes()
        && site.operation().type() == ValueType.REFERENCE
        && !field.descriptor().equals(ValueType.REFERENCE.descriptor());
  }

  private void guard(MethodVisitor code, FieldConstants.Reader constant) {
    code.visitVarInsn(LLOAD, OFFSET);
    constant.offset(code);
    code.visitInsn(LCMP);
    code.visitJumpInsn(IFNE, missed);
    code.visitVarInsn(ALOAD, 0);
    code.visitJumpInsn(IFNULL, missed);
    if (isOwnField() && site.baseIsThis()) {
      return;
    }
    if (isOwnField()) {
      code.visitVarInsn(ALOAD, BASE);
      code.visitTypeInsn(INSTANCEOF, field.owner());
    } else {
      // The companion may not have the right to name that class.
      constant.owner(code);
      code.visitVarInsn(ALOAD, BASE);
      code.visitMethodInsn(
          INVOKEVIRTUAL, "java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z", false);
    }
    code.visitJumpInsn(IFEQ, missed);
  }

  private void accessField(MethodVisitor code) {
    code.visitVarInsn(ALOAD, BASE);
    code.visitTypeInsn(CHECKCAST, field.owner());
    loadArguments(code, FIRST_VALUE);
    int opcode = action.writes() ? PUTFIELD : GETFIELD;
    code.visitFieldInsn(opcode, field.owner(), field.name(), field.descriptor());
    returnResult(code);
  }

  private void accessHandle(MethodVisitor code, FieldConstants.Reader constant) {
    Label start = new Label();
    Label wrongType = new Label();
    if (mayStoreWrongType()) {
      // The handle casts its values before it writes, so nothing has happened yet.
      code.visitTryCatchBlock(start, wrongType, wrongType, WRONG_TYPE);
    }
    guard(code, constant);
    code.visitLabel(start);
    constant.handle(code);
    code.visitVarInsn(ALOAD, BASE);
    loadArguments(code, FIRST_VALUE);
    String type =
        "(Ljava/lang/Object;" + Operation.valuesAndResult(action, site.operation().type());
    code.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/invoke/VarHandle", action.handleMethod(), type, false);
    returnResult(code);
    if (mayStoreWrongType()) {
      code.visitLabel(wrongType);
      code.visitFrame(F_SAME1, 0, null, 1, new Object[] {WRONG_TYPE});
      code.visitInsn(POP);
    }
  }

  private void fallBack(MethodVisitor code, String linked, boolean hasFrames) {
    code.visitLabel(missed);
    if (hasFrames) {
      code.visitFrame(F_SAME, 0, null, 0, null);
    }
    loadArguments(code, 0);
    code.visitMethodInsn(INVOKESTATIC, companion.name(), linked, descriptor, false);
    returnResult(code);
  }

  private void loadArguments(MethodVisitor code, int firstSlot) {
    int slot = 0;
    for (Type type : Type.getArgumentTypes(descriptor)) {
      if (slot >= firstSlot) {
        code.visitVarInsn(type.getOpcode(ILOAD), slot);
      }
      slot += type.getSize();
    }
  }

  private void returnResult(MethodVisitor code) {
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
  }
}
