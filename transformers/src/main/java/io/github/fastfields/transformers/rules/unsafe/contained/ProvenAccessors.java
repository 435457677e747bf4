package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.emit.Initialisers;
import io.github.fastfields.transformers.rules.unsafe.site.KnownField;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points each proven access at an accessor with the same effect on the stack, which ignores the
 * offset and needs no guard:
 *
 * <pre>{@code
 * unsafe.getClass();
 * return HANDLE.getAndAdd(base, value);
 * }</pre>
 */
final class ProvenAccessors {
  private static final int BASE_SLOT = 1;
  private static final int FIRST_VALUE_SLOT = 4;

  private record AccessorKey(String home, Operation operation, String field, boolean isOpaque) {}

  private final ClassEdit edit;
  private final HandleConstants handles;
  private final Map<AccessorKey, String> names = new HashMap<>();

  ProvenAccessors(ClassEdit edit) {
    this.edit = edit;
    this.handles = new HandleConstants(edit);
  }

  /** Call this after the last site. */
  void finish() {
    handles.finish();
  }

  /** The site as it will be, as a Java-like line. */
  String describe(UnsafeSite site, ProvenAccess access) {
    if (isFieldInstruction(site.use(), access)) {
      return site.text().plain(access.field());
    }
    String text = site.text().throughHandle(access.field());
    String call = "_HANDLE." + access.operation().action().handleMethod();
    String constant = handles.areUpdaters() ? "_UPDATER." : "_HANDLE.";
    return text.replace(call, constant + handles.methodFor(access));
  }

  void redirect(UnsafeUse use, ProvenAccess access) {
    boolean inClass = isFieldInstruction(use, access) || access.fitsIn(edit.node());
    Companion companion = inClass ? null : edit.companion();
    String home = companion == null ? edit.node().name : companion.name();
    AccessorKey key =
        new AccessorKey(home, access.operation(), access.field().label(), access.needsOpaqueMode());
    String name = names.get(key);
    if (name == null) {
      name = add(use, access, companion);
      names.put(key, name);
    }
    use.redirect(edit, home, name);
  }

  private String add(UnsafeUse use, ProvenAccess access, @Nullable Companion companion) {
    String descriptor = use.accessorDescriptor();
    String name = use.name() + "$" + names.size();
    MethodVisitor code;
    if (companion == null) {
      MethodNode method = edit.addMethod(name, descriptor);
      name = method.name;
      code = method;
    } else {
      code = companion.addMethod(name, descriptor);
    }
    code.visitVarInsn(ALOAD, 0);
    UnsafeInstructions.dropUnsafe(code);
    if (isFieldInstruction(use, access)) {
      accessField(code, access);
    } else {
      handles.load(code, access, companion);
      callHandle(code, access);
    }
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    int slots =
        FIRST_VALUE_SLOT + access.operation().action().operands() * valueType(access).getSize();
    code.visitMaxs(slots, slots);
    return name;
  }

  /**
   * Whether {@code getfield} or {@code putfield} is allowed here, and has the same ordering. Its
   * accessor is a static method of the class, whose call must not add a wait for the initialiser.
   *
   * <p>C1 reuses the result of a plain {@code getfield} and trusts the field's type, and does
   * neither for Unsafe or a VarHandle.
   */
  private boolean isFieldInstruction(UnsafeUse use, ProvenAccess access) {
    Action action = access.operation().action();
    return access.field().owner().equals(edit.node().name)
        && !action.isAtomicUpdate()
        && action != Action.PUT_ORDERED
        && action != Action.GET
        && !access.readsNarrowType()
        && !access.needsOpaqueMode()
        && action.isPlain() != access.field().isVolatile()
        && (access.fitsIn(edit.node())
            || Initialisers.haveRunBefore(use.method(), edit.node(), edit.classes()));
  }

  private static void accessField(MethodVisitor code, ProvenAccess access) {
    KnownField field = access.field();
    boolean writes = access.operation().action().writes();
    code.visitVarInsn(ALOAD, BASE_SLOT);
    code.visitTypeInsn(CHECKCAST, field.owner());
    loadValues(code, access);
    if (writes && access.operation().type() == ValueType.REFERENCE) {
      code.visitTypeInsn(CHECKCAST, Type.getType(field.descriptor()).getInternalName());
    }
    code.visitFieldInsn(
        writes ? PUTFIELD : GETFIELD, field.owner(), field.name(), field.descriptor());
  }

  private void callHandle(MethodVisitor code, ProvenAccess access) {
    Operation operation = access.operation();
    code.visitVarInsn(ALOAD, BASE_SLOT);
    loadValues(code, access);
    String descriptor =
        "(Ljava/lang/Object;" + Operation.valuesAndResult(operation.action(), operation.type());
    code.visitMethodInsn(
        INVOKEVIRTUAL, handles.typeFor(access), handles.methodFor(access), descriptor, false);
  }

  private static void loadValues(MethodVisitor code, ProvenAccess access) {
    Type type = valueType(access);
    for (int value = 0; value < access.operation().action().operands(); value++) {
      code.visitVarInsn(type.getOpcode(ILOAD), FIRST_VALUE_SLOT + value * type.getSize());
    }
  }

  private static Type valueType(ProvenAccess access) {
    return Type.getType(access.operation().type().descriptor());
  }
}
