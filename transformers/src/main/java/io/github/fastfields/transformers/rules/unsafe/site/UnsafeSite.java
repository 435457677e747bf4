package io.github.fastfields.transformers.rules.unsafe.site;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.DeclaredTypes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.offset.OffsetResolver;
import io.github.fastfields.transformers.rules.unsafe.offset.ResolvedValue;
import io.github.fastfields.transformers.spi.ClassEdit;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * A call of a method that the JDK refuses under {@code deny}, with what the bytecode suggests about
 * it.
 *
 * @param field the field that it seems to access or ask about
 * @param ownerIsReady whether the site's class is certainly past its initialisation, or this thread
 *     is running it, when the site is reached
 * @param baseType what the object that it accesses is declared as
 * @param hasConstantOffset whether it reads its offset from a static final field
 * @param hasTypedBase see {@code SiteMessage.hasTypedBase}
 */
public record UnsafeSite(
    UnsafeUse use,
    Operation operation,
    @Nullable KnownField field,
    boolean ownerIsReady,
    @Nullable Type baseType,
    boolean hasConstantOffset,
    boolean hasTypedBase,
    SourceText text) {

  // The operands of a call such as unsafe.putInt(base, offset, value), by position.
  public static final int RECEIVER = 0;
  public static final int BASE = 1;
  public static final int OFFSET = 2;
  public static final int FIRST_VALUE = 3;

  /** The operand of {@code objectFieldOffset} and its siblings. */
  private static final int FIELD = 1;

  public static UnsafeSite analyze(
      ClassEdit edit, OffsetResolver values, UnsafeUse use, Operation operation) {
    Flow flow = use.isCall() ? edit.flow(use.method()) : null;
    if (flow == null) {
      return new UnsafeSite(
          use,
          operation,
          null,
          false,
          null,
          false,
          operation.isNativeOnly(),
          new SourceText(operation, use, null));
    }
    DeclaredTypes types = new DeclaredTypes(edit.node().name, use.method(), flow);
    Action action = operation.action();
    boolean hasBase = action.isAccess() && !operation.isNativeOnly();
    boolean takesField = operation.descriptor().startsWith("(Ljava/lang/reflect/Field;");
    ResolvedValue known =
        hasBase || takesField
            ? values.operandOf(flow, use.instruction(), hasBase ? OFFSET : FIELD)
            : null;
    Type baseType = hasBase ? types.only(use.instruction(), BASE) : null;
    return new UnsafeSite(
        use,
        operation,
        known == null ? null : KnownField.of(known, edit.classes()),
        hasBase && needsOwnerInitialised(edit, use, flow),
        baseType,
        hasBase && readsConstant(edit, flow, use.instruction()),
        !hasBase
            || types.of(use.instruction(), BASE).isEmpty()
            || (baseType != null && baseType.getSort() == Type.ARRAY),
        new SourceText(operation, use, flow));
  }

  private static boolean readsConstant(ClassEdit edit, Flow flow, AbstractInsnNode call) {
    AbstractInsnNode source = flow.source(call, OFFSET);
    if (source != null && source.getOpcode() == Opcodes.I2L) {
      source = flow.source(source, 0);
    }
    Member<FieldNode> field =
        source instanceof FieldInsnNode read && read.getOpcode() == Opcodes.GETSTATIC
            ? edit.classes().resolve(read)
            : null;
    return field != null && (field.node().access & Opcodes.ACC_FINAL) != 0;
  }

  /** An instance method can run while another thread initialises its class; static access waits. */
  private static boolean needsOwnerInitialised(ClassEdit edit, UnsafeUse use, Flow flow) {
    return (use.method().access & Opcodes.ACC_STATIC) != 0
        || (flow.source(use.instruction(), OFFSET) instanceof FieldInsnNode read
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
