package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ALOAD;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.rules.unsafe.FieldAccess;
import io.github.fastfields.transformers.rules.unsafe.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Initialisers;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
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
    code.visitVarInsn(ALOAD, FieldAccess.UNSAFE_SLOT);
    UnsafeInstructions.dropUnsafe(code);
    if (isFieldInstruction(use, access)) {
      FieldAccess.byInstruction(code, access.field(), access.operation());
    } else {
      handles.load(code, access, companion);
      FieldAccess.byHandle(
          code, handles.typeFor(access), handles.methodFor(access), access.operation());
    }
    Code.finish(code, descriptor);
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
}
