package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V9;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.offset.Known;
import io.github.fastfields.transformers.rules.unsafe.site.KnownField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Decides, for each refused call in a class, whether it is a proven {@link Access}. The answers
 * depend on class files alone, so a class can foresee what will be decided for its nestmates.
 */
final class ClassProof {
  private final ClassNode node;
  private final Classes classes;
  private final Subtypes subtypes;
  private final Map<MethodNode, MethodFacts> facts = new HashMap<>();
  private final Map<AbstractInsnNode, Access> accesses = new HashMap<>();
  private final Map<AbstractInsnNode, Reason> refusals = new HashMap<>();

  ClassProof(ClassNode node, Classes classes) {
    this.node = node;
    this.classes = classes;
    this.subtypes = new Subtypes(classes);
    Prover prover = new Prover(classes);
    for (MethodNode method : node.methods) {
      boolean matters =
          Stream.of(method.instructions.toArray())
              .anyMatch(
                  at -> Instructions.refusedCall(at) != null || Instructions.isStaticLong(at));
      MethodFacts found = matters ? prover.analyze(node, method) : null;
      if (found != null) {
        facts.put(method, found);
        decideCalls(method, found);
      }
    }
  }

  ClassNode node() {
    return node;
  }

  /** Null if the method touches neither Unsafe nor a static long, or could not be analysed. */
  @Nullable MethodFacts factsOf(MethodNode method) {
    return facts.get(method);
  }

  @Nullable Access accessAt(AbstractInsnNode call) {
    return accesses.get(call);
  }

  /** Why a call that takes a base and an offset is no proven access. */
  Reason refusalAt(AbstractInsnNode call) {
    return refusals.getOrDefault(call, Refusals.NOT_ANALYSED);
  }

  /** The field, if {@code objectFieldOffset} is sure to answer for it and not to throw. */
  @Nullable KnownField instanceField(@Nullable Known offset) {
    KnownField field = offset == null ? null : KnownField.of(offset, classes);
    return field != null && isUnique(field) && hasOffset(field) ? field : null;
  }

  /** Why {@link #instanceField} has no answer. */
  Reason refusalOfField(Known offset) {
    KnownField field = KnownField.of(offset, classes);
    return field != null && isUnique(field) ? Refusals.UNSUITED_FIELD : Refusals.UNREADABLE_FIELD;
  }

  private void decideCalls(MethodNode method, MethodFacts found) {
    for (AbstractInsnNode at : method.instructions) {
      Operation operation = Instructions.refusedCall(at);
      if (operation != null && operation.action().isAccess() && !operation.isNativeOnly()) {
        List<Fact> operands =
            found.operands(at, Access.FIRST_VALUE + operation.action().operands());
        if (!operands.isEmpty()) {
          decide(at, operation, operands);
        }
      }
    }
  }

  private void decide(AbstractInsnNode at, Operation operation, List<Fact> operands) {
    Fact offset = operands.get(Access.OFFSET);
    Known known = offset.known(Known.Kind.OFFSET);
    KnownField field = known == null ? null : KnownField.of(known, classes);
    if (field == null) {
      boolean isArrayOrNull =
          operands.get(Access.BASE).types().stream().allMatch(type -> type.getSort() == Type.ARRAY);
      refusals.put(at, isArrayOrNull ? Refusals.NOT_A_FIELD : Refusals.UNPROVEN_OFFSET);
      return;
    }
    String holder = offset.holder();
    boolean initialized =
        holder != null
            && (holder.equals(field.owner())
                || holder.equals(operands.get(Access.UNSAFE).holder()));
    Access access = new Access(operation, field, holder, initialized);
    Reason refusal = refusalOfCall(access, operands);
    if (refusal == null) {
      refusal = refusalOfTarget(access);
    }
    if (refusal == null) {
      accesses.put(at, access);
    } else {
      refusals.put(at, refusal);
    }
  }

  private @Nullable Reason refusalOfCall(Access access, List<Fact> operands) {
    KnownField field = access.field();
    if (!isUnique(field)) {
      return Refusals.UNREADABLE_FIELD;
    } else if (!hasOffset(field) || !field.allowsDirect(access.operation())) {
      return Refusals.UNSUITED_FIELD;
    }
    // A base that is only ever null makes the offset an address.
    Fact base = operands.get(Access.BASE);
    if (base.types().isEmpty() || !subtypes.fits(base, Type.getObjectType(field.owner()))) {
      return Refusals.UNPROVEN_BASE;
    }
    Type type = Type.getType(field.descriptor());
    boolean valuesFit =
        access.operation().type() != ValueType.REFERENCE
            || operands.stream().skip(Access.FIRST_VALUE).allMatch(v -> subtypes.fits(v, type));
    return valuesFit ? null : Refusals.UNPROVEN_VALUE;
  }

  /** What the oldest JDK that accepts this class file has no supported way to do. */
  private @Nullable Reason refusalOfTarget(Access access) {
    KnownField field = access.field();
    int version = node.version & 0xFFFF;
    if (version >= V9) {
      return Instructions.inSamePackage(field.owner(), node.name) ? null : Refusals.OTHER_PACKAGE;
    } else if (version < V1_5) {
      return Refusals.NO_UPDATERS;
    } else if (!field.owner().equals(node.name) || !access.fitsIn(node)) {
      return Refusals.NOT_OWN_FIELD;
    }
    return field.isVolatile() && Handles.hasUpdater(access.operation().type())
        ? null
        : Refusals.NO_UPDATER_FOR_FIELD;
  }

  /** Obfuscators give one name to several fields, of which reflection may find any. */
  private boolean isUnique(KnownField field) {
    ClassNode owner = field.declaration() == null ? null : classes.find(field.owner());
    return owner != null
        && owner.fields.stream().filter(other -> other.name.equals(field.name())).count() == 1;
  }

  private boolean hasOffset(KnownField field) {
    ClassNode owner = classes.find(field.owner());
    FieldNode declaration = field.declaration();
    return owner != null
        && declaration != null
        && (declaration.access & ACC_STATIC) == 0
        && !"java/lang/Record".equals(owner.superName);
  }
}
