package io.github.fastfields.transformers.rules.unsafe.site;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.DeclaredTypes;
import io.github.fastfields.transformers.analysis.Origins;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.offset.Known;
import io.github.fastfields.transformers.rules.unsafe.offset.KnownValues;
import io.github.fastfields.transformers.spi.ClassEdit;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * A refused call, with what the bytecode suggests about it.
 *
 * @param field the field that it seems to access or ask about
 * @param ownerIsReady whether the site's class is certainly past its initialisation, or this thread
 *     is running it, when the site is reached
 * @param baseType what the object that it accesses is declared as
 */
public record UnsafeSite(
    UnsafeUse use,
    Operation operation,
    @Nullable KnownField field,
    boolean ownerIsReady,
    @Nullable Type baseType,
    SourceText text) {

  public static UnsafeSite analyze(
      ClassEdit edit, KnownValues values, UnsafeUse use, Operation operation) {
    if (!use.isCall()) {
      return new UnsafeSite(
          use, operation, null, false, null, new SourceText(operation, use, null));
    }
    Origins origins = values.originsIn(edit.node(), use.method());
    DeclaredTypes types = new DeclaredTypes(edit.node().name, use.method(), origins);
    Action action = operation.action();
    boolean hasBase = action.isAccess() && !operation.isNativeOnly();
    boolean takesField = operation.descriptor().startsWith("(Ljava/lang/reflect/Field;");
    Known known =
        hasBase || takesField
            ? values.of(edit.node(), use.method(), use.instruction(), action.operands())
            : null;
    return new UnsafeSite(
        use,
        operation,
        known == null ? null : KnownField.of(known, edit.classes()),
        hasBase && needsOwnerInitialised(edit, use, origins, action.operands()),
        hasBase ? types.of(use.instruction(), action.operands() + 1) : null,
        new SourceText(operation, use, origins));
  }

  /** An instance method can run while another thread initialises its class; static access waits. */
  private static boolean needsOwnerInitialised(
      ClassEdit edit, UnsafeUse use, Origins origins, int offsetDepth) {
    return (use.method().access & Opcodes.ACC_STATIC) != 0
        || (origins.only(use.instruction(), offsetDepth) instanceof FieldInsnNode read
            && read.getOpcode() == Opcodes.GETSTATIC
            && read.owner.equals(edit.node().name)
            && Classes.field(edit.node(), read.name, read.desc) != null);
  }

  public Decision kept(Reason reason) {
    return Decision.kept(operation.name(), fieldName(), text.before(), reason);
  }

  public Decision linked() {
    return Decision.linked(operation.name(), fieldName(), text.before(), text.linked(field));
  }

  public Decision direct(String after) {
    return Decision.direct(operation.name(), fieldName(), text.before(), after);
  }

  public void report(ClassEdit edit, Decision decision) {
    edit.report(use.method(), use.instruction(), decision);
  }

  private @Nullable String fieldName() {
    return field == null ? null : field.label();
  }
}
