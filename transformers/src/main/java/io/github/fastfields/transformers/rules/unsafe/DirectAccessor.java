package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.V1_6;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.FieldMessage;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes the accessor of a direct site:
 *
 * <pre>{@code
 * if (offset == offset0(unsafe)) return HANDLE.getVolatile(base);
 * return general(unsafe, base, offset);
 * }</pre>
 *
 * <p>A site is direct only where C2 itself takes the call of Unsafe for an access of the field: its
 * base is declared as the field's class, and its offset is a constant. Anywhere else C2 moves
 * nothing past the call and assumes nothing of the value, and programs rely on both.
 *
 * <p>Where a field instruction means the same it is used instead, because it is several times as
 * fast as a VarHandle until C2 compiles it. For a private field the accessor is then in its class.
 * Every byte counts: C1 inlines 35, and a tenth less at each level.
 */
final class DirectAccessor {
  private static final int HIERARCHY_LIMIT = 64;
  private static final String FAILURE = "java/lang/RuntimeException";

  private final ClassEdit edit;
  private final UnsafeSite site;
  private final Operation operation;
  private final KnownField field;
  private final String base;

  private DirectAccessor(ClassEdit edit, UnsafeSite site, KnownField field, String base) {
    this.edit = edit;
    this.site = site;
    this.operation = site.operation();
    this.field = field;
    this.base = base;
  }

  /**
   * Null unless the site can be direct. What other classes would tell, the runtime checks later.
   */
  static @Nullable DirectAccessor of(ClassEdit edit, UnsafeSite site) {
    KnownField field = site.field();
    Type base = site.baseType();
    if (field == null || base == null || base.getSort() != Type.OBJECT) {
      return null;
    }
    boolean fits =
        field.declaration() == null
            ? !KnownField.isInJdk(field.owner()) && edit.classes().find(field.owner()) == null
            : field.allowsDirect(site.operation());
    // A static final is no constant to the JIT until its class is initialised.
    boolean isConstant = site.hasConstantOffset() && !site.use().method().name.equals("<clinit>");
    // Unsafe reads a boolean that holds 2 as true, and a method that returns one keeps only bit 0.
    boolean isBoolean = site.operation().type() == ValueType.BOOLEAN;
    return fits
            && isConstant
            && !isBoolean
            && mayExtend(edit, base.getInternalName(), field.owner())
        ? new DirectAccessor(edit, site, field, base.getInternalName())
        : null;
  }

  /** Whether a class is the owner or extends it, or extends a class that cannot be read. */
  private static boolean mayExtend(ClassEdit edit, String type, String owner) {
    for (int depth = 0; depth < HIERARCHY_LIMIT && !type.equals(owner); depth++) {
      ClassNode node = KnownField.isInJdk(type) ? null : edit.classes().find(type);
      if (node == null || node.superName == null) {
        return depth > 0 && !KnownField.isInJdk(type);
      }
      type = node.superName;
    }
    return type.equals(owner);
  }

  /** Adds the accessor, which falls back on the companion's method {@code general}, and uses it. */
  Decision add(Companion companion, FieldConstants constants, String general) {
    boolean byInstruction = isInstruction();
    boolean named = byInstruction && isVisibleToCompanion();
    String declaration =
        byInstruction ? FieldMessage.declarationOf(field.descriptor(), field.modifiers()) : "";
    FieldConstants.OfField constant =
        constants.of(
            new FieldMessage(
                field.owner(),
                field.name(),
                base,
                operation.type(),
                operation.action().writes(),
                declaration,
                named));
    String descriptor = site.use().accessorDescriptor();
    if (byInstruction && !named) {
      MethodNode method = edit.addMethod(general, descriptor);
      write(method, constant, companion, general, edit.majorVersion() >= V1_6);
      site.use().redirect(edit, edit.node().name, method.name);
    } else {
      write(
          companion.addMethod(general + "$direct", descriptor), constant, companion, general, true);
      site.use().redirect(edit, companion.name(), general + "$direct");
    }
    return site.direct(byInstruction ? site.text().plain(field) : site.text().throughHandle(field));
  }

  /** Whether it is a field instruction, and needs no VarHandle. */
  boolean isInstruction() {
    Action action = operation.action();
    // C1 moves a plain getfield out of a loop, and never a read of Unsafe or of a VarHandle.
    boolean sameOrdering =
        field.isVolatile()
            ? action == Action.GET_VOLATILE || action == Action.PUT_VOLATILE
            : action == Action.PUT;
    // C1 also trusts a field's declared type, and a store would have to check it.
    boolean takesAnyValue = field.descriptor().equals(operation.type().descriptor());
    // Calling a static method of the class must not add a wait for its initialisation.
    boolean fitsInOwner =
        field.owner().equals(edit.node().name) && edit.mayAddMembers() && site.ownerIsReady();
    return sameOrdering && takesAnyValue && (isVisibleToCompanion() || fitsInOwner);
  }

  private boolean isVisibleToCompanion() {
    ClassNode owner = edit.classes().find(field.owner());
    return Code.inSamePackage(field.owner(), edit.node().name)
        ? (field.modifiers() & ACC_PRIVATE) == 0
        : owner != null && (field.modifiers() & owner.access & ACC_PUBLIC) != 0;
  }

  private void write(
      MethodVisitor code,
      FieldConstants.OfField constant,
      Companion companion,
      String general,
      boolean hasFrames) {
    String descriptor = site.use().accessorDescriptor();
    // The handle casts the values before it touches memory, so the general path can start over.
    boolean catches = field.mayRefuseValueOf(operation);
    Label missed = new Label();
    Label failed = new Label();
    if (catches) {
      Label start = new Label();
      code.visitTryCatchBlock(start, failed, failed, FAILURE);
      code.visitLabel(start);
    }
    code.visitVarInsn(LLOAD, FieldAccess.OFFSET_SLOT);
    code.visitVarInsn(ALOAD, FieldAccess.UNSAFE_SLOT);
    constant.offset(code);
    code.visitInsn(LCMP);
    code.visitJumpInsn(IFNE, missed);
    if (isInstruction()) {
      FieldAccess.byInstruction(code, field, operation);
    } else {
      constant.callHandle(code, operation);
    }
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    if (catches) {
      code.visitLabel(failed);
      code.visitFrame(F_SAME1, 0, null, 1, new Object[] {FAILURE});
      code.visitInsn(POP);
    }
    code.visitLabel(missed);
    if (hasFrames) {
      code.visitFrame(F_SAME, 0, null, 0, null);
    }
    Code.loadParameters(code, descriptor, 0);
    companion.call(general, descriptor).accept(code);
    Code.finish(code, descriptor);
  }
}
