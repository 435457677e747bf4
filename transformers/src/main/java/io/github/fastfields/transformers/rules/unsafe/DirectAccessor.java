package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.rules.unsafe.AccessorCode.BASE;
import static io.github.fastfields.transformers.rules.unsafe.AccessorCode.OFFSET;
import static io.github.fastfields.transformers.rules.unsafe.AccessorCode.UNSAFE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.V1_6;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.rules.unsafe.site.KnownField;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes the accessor of a direct site:
 *
 * <pre>{@code
 * if (offset == offset0(unsafe) && base instanceof Owner) return HANDLE.getVolatile(base);
 * return general(unsafe, base, offset);
 * }</pre>
 *
 * <p>Where a plain field access means the same it is used instead, because it is several times as
 * fast as a VarHandle until C2 compiles it. For a private field the accessor is then in its class.
 */
final class DirectAccessor {
  private static final int HIERARCHY_LIMIT = 64;

  /** How sure it is that the base is of the field's class. */
  private enum Base {
    /** The verifier has seen to it. With no test and no handler, C1 leaves only the access. */
    CERTAIN,
    /** Other class files say so. Catching a failed cast is then cheaper than testing for it. */
    LIKELY,
    UNKNOWN
  }

  private final ClassEdit edit;
  private final UnsafeSite site;
  private final KnownField field;
  private final Action action;

  private final Base base;

  DirectAccessor(ClassEdit edit, UnsafeSite site, KnownField field) {
    this.edit = edit;
    this.site = site;
    this.field = field;
    this.action = site.operation().action();
    this.base = judgeBase();
  }

  /** Adds the accessor, which falls back on the companion's method {@code general}, and uses it. */
  Decision add(Companion companion, FieldConstants constants, String general) {
    boolean visible = isVisibleToCompanion();
    FieldConstants.OfField constant = constants.of(field, visible);
    String descriptor = site.use().accessorDescriptor();
    boolean plain = isPlain();
    if (plain && !visible) {
      MethodNode method = edit.addMethod(general, descriptor);
      accessField(method, constant).finish(companion.name(), general, edit.majorVersion() >= V1_6);
      site.use().redirect(edit, edit.node().name, method.name);
    } else {
      MethodVisitor method = companion.addMethod(general + "$direct", descriptor);
      (plain ? accessField(method, constant) : accessHandle(method, constant))
          .finish(companion.name(), general, true);
      site.use().redirect(edit, companion.name(), general + "$direct");
    }
    if (!plain) {
      constants.rehearse(constant, site.operation());
    }
    return site.direct(plain ? site.text().plain(field) : site.text().throughHandle(field));
  }

  /** Whether it is a field instruction, and needs no VarHandle. */
  boolean isPlain() {
    // Calling a static method of the class must not add a wait for its initialisation.
    boolean fitsInOwner =
        field.owner().equals(edit.node().name) && edit.mayAddMembers() && site.ownerIsReady();
    return meansPlainAccess() && (isVisibleToCompanion() || fitsInOwner);
  }

  private Base judgeBase() {
    Type declared = site.baseType();
    String type =
        declared != null && declared.getSort() == Type.OBJECT ? declared.getInternalName() : null;
    Base answer = Base.CERTAIN;
    for (int depth = 0; type != null && depth < HIERARCHY_LIMIT; depth++) {
      if (type.equals(field.owner())) {
        return answer;
      }
      answer = type.equals(edit.node().name) ? answer : Base.LIKELY;
      ClassNode node = edit.classes().find(type);
      type = node == null ? null : node.superName;
    }
    return Base.UNKNOWN;
  }

  private boolean isVisibleToCompanion() {
    ClassNode owner = edit.classes().find(field.owner());
    return packageOf(field.owner()).equals(packageOf(edit.node().name))
        ? (field.modifiers() & ACC_PRIVATE) == 0
        : owner != null && (field.modifiers() & owner.access & ACC_PUBLIC) != 0;
  }

  private static String packageOf(String type) {
    return type.substring(0, type.lastIndexOf('/') + 1);
  }

  private boolean meansPlainAccess() {
    boolean sameOrdering =
        field.isVolatile()
            ? action == Action.GET_VOLATILE || action == Action.PUT_VOLATILE
            : action.isPlain();
    return sameOrdering && !mayStoreWrongType();
  }

  private boolean mayStoreWrongType() {
    return action.writes()
        && site.operation().type() == ValueType.REFERENCE
        && !field.descriptor().equals(ValueType.REFERENCE.descriptor());
  }

  private AccessorCode guard(MethodVisitor code, FieldConstants.OfField constant) {
    AccessorCode accessor =
        new AccessorCode(code, site, base == Base.LIKELY || mayStoreWrongType());
    code.visitVarInsn(LLOAD, OFFSET);
    code.visitVarInsn(ALOAD, UNSAFE);
    constant.offset(code);
    code.visitInsn(LCMP);
    accessor.fallBackIf(IFNE);
    return accessor;
  }

  private AccessorCode accessField(MethodVisitor code, FieldConstants.OfField constant) {
    AccessorCode accessor = guard(code, constant);
    if (base == Base.UNKNOWN) {
      code.visitVarInsn(ALOAD, BASE);
      code.visitTypeInsn(INSTANCEOF, field.owner());
      accessor.fallBackIf(IFEQ);
    }
    code.visitVarInsn(ALOAD, BASE);
    code.visitTypeInsn(CHECKCAST, field.owner());
    accessor.loadValues();
    int opcode = action.writes() ? PUTFIELD : GETFIELD;
    code.visitFieldInsn(opcode, field.owner(), field.name(), field.descriptor());
    return accessor;
  }

  private AccessorCode accessHandle(MethodVisitor code, FieldConstants.OfField constant) {
    AccessorCode accessor = guard(code, constant);
    if (base == Base.UNKNOWN) {
      // The companion may not have the right to name that class.
      constant.owner(code);
      code.visitVarInsn(ALOAD, BASE);
      code.visitMethodInsn(
          INVOKEVIRTUAL, "java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z", false);
      accessor.fallBackIf(IFEQ);
    }
    constant.handle(code);
    code.visitVarInsn(ALOAD, BASE);
    accessor.callHandle("Ljava/lang/Object;");
    return accessor;
  }
}
