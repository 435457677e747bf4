package io.github.fastfields.transformers.rules.unsafe;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.DeclaredTypes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * A call of a method that the JDK refuses under {@code deny}, with what the bytecode suggests about
 * it.
 *
 * @param types null for a method reference, or if the method could not be analysed
 * @param offset what its offset, or the {@code Field} that it asks about, seems to be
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
    @Nullable DeclaredTypes types,
    @Nullable ResolvedValue offset,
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

  /** Every site of a class. Ask before any is edited, since edits would hide the offsets. */
  public static List<UnsafeSite> allIn(ClassNode node, Classes classes) {
    OffsetResolver values = new OffsetResolver(classes);
    List<UnsafeSite> sites = new ArrayList<>();
    for (UnsafeUse use : UnsafeUse.allIn(node)) {
      Operation operation = Operation.find(use.name(), use.descriptor());
      if (operation != null) {
        sites.add(analyze(node, classes, values, use, operation));
      }
    }
    return sites;
  }

  private static UnsafeSite analyze(
      ClassNode node, Classes classes, OffsetResolver values, UnsafeUse use, Operation operation) {
    Flow flow = use.isCall() ? classes.flow(node, use.method()) : null;
    SourceText text = new SourceText(operation, use, flow);
    if (flow == null) {
      return new UnsafeSite(
          use, operation, null, null, null, false, null, false, operation.isNativeOnly(), text);
    }
    DeclaredTypes types = new DeclaredTypes(node.name, use.method(), flow);
    boolean hasBase = hasBase(operation);
    boolean takesField = operation.descriptor().startsWith("(Ljava/lang/reflect/Field;");
    ResolvedValue known =
        hasBase || takesField
            ? values.operandOf(flow, use.instruction(), hasBase ? OFFSET : FIELD)
            : null;
    Type baseType = hasBase ? types.only(use.instruction(), BASE) : null;
    return new UnsafeSite(
        use,
        operation,
        types,
        known,
        known == null ? null : KnownField.of(known, classes),
        hasBase && needsOwnerInitialised(node, use, flow),
        baseType,
        hasBase && readsConstant(classes, flow, use.instruction()),
        !hasBase
            || types.of(use.instruction(), BASE).isEmpty()
            || (baseType != null && baseType.getSort() == Type.ARRAY),
        text);
  }

  /** Whether an operation reads or writes one value at a base and an offset. */
  public static boolean hasBase(Operation operation) {
    return operation.action().isAccess() && !operation.isNativeOnly();
  }

  private static boolean readsConstant(Classes classes, Flow flow, AbstractInsnNode call) {
    AbstractInsnNode source = flow.source(call, OFFSET);
    if (source != null && source.getOpcode() == Opcodes.I2L) {
      source = flow.source(source, 0);
    }
    Member<FieldNode> field =
        source instanceof FieldInsnNode read && read.getOpcode() == Opcodes.GETSTATIC
            ? classes.resolve(read)
            : null;
    return field != null && field.is(Opcodes.ACC_FINAL);
  }

  /** An instance method can run while another thread initialises its class; static access waits. */
  private static boolean needsOwnerInitialised(ClassNode node, UnsafeUse use, Flow flow) {
    return (use.method().access & Opcodes.ACC_STATIC) != 0
        || (flow.source(use.instruction(), OFFSET) instanceof FieldInsnNode read
            && read.getOpcode() == Opcodes.GETSTATIC
            && read.owner.equals(node.name)
            && Classes.field(node, read.name, read.desc) != null);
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

  private @Nullable String fieldName() {
    return field == null ? null : field.label();
  }
}
