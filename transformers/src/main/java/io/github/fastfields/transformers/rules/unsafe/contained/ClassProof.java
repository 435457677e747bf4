package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V9;
import static org.objectweb.asm.Opcodes.V_PREVIEW;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.DeclaredTypes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.KnownField;
import io.github.fastfields.transformers.rules.unsafe.OffsetResolver;
import io.github.fastfields.transformers.rules.unsafe.ResolvedValue;
import io.github.fastfields.transformers.rules.unsafe.UnsafeSite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Decides, for each refused call in a class, whether it is a proven {@link ProvenAccess}. The
 * answers depend on class files alone, so a class can foresee what will be decided for its
 * nestmates.
 */
final class ClassProof {
  private final ClassNode node;
  private final Classes classes;
  private final Subtypes subtypes;
  private final OffsetResolver values;
  private final IllTypedStores ownStores;
  private final List<UnsafeSite> sites;
  private final Map<AbstractInsnNode, ProvenAccess> accesses = new HashMap<>();
  private final Map<AbstractInsnNode, Reason> refusals = new HashMap<>();

  ClassProof(ClassNode node, Classes classes) {
    this.node = node;
    this.classes = classes;
    this.subtypes = new Subtypes(classes);
    this.values = new OffsetResolver(classes);
    this.sites = UnsafeSite.allIn(node, classes);
    this.ownStores = IllTypedStores.in(sites, classes);
    for (UnsafeSite site : sites) {
      DeclaredTypes types = site.types();
      if (UnsafeSite.hasBase(site.operation())
          && types != null
          && types.flow().stackSize(site.use().instruction()) >= 0) {
        decide(site, types);
      }
    }
  }

  ClassNode node() {
    return node;
  }

  List<UnsafeSite> sites() {
    return sites;
  }

  /** Null if the method could not be analysed. */
  @Nullable Flow flowOf(MethodNode method) {
    return classes.flow(node, method);
  }

  /** The offset that a call is proven to return, or null. */
  @Nullable ResolvedValue offsetFrom(Flow flow, MethodInsnNode call) {
    return provenOffset(values.resultOf(flow, call));
  }

  /** The instructions that the offset from a call is made from. */
  Set<AbstractInsnNode> ingredientsOf(Flow flow, MethodInsnNode call) {
    return values.ingredientsOf(flow, call);
  }

  /** The offset that one of the class's static fields is proven to hold, or null. */
  @Nullable ResolvedValue offsetIn(FieldNode field) {
    return provenOffset(values.valueOf(node, field));
  }

  private static @Nullable ResolvedValue provenOffset(@Nullable ResolvedValue value) {
    return value != null && value.isProven(ResolvedValue.Meaning.OFFSET) ? value : null;
  }

  @Nullable ProvenAccess accessAt(AbstractInsnNode call) {
    return accesses.get(call);
  }

  /** Why a call that takes a base and an offset is no proven access. */
  Reason refusalAt(AbstractInsnNode call) {
    return refusals.getOrDefault(call, Refusals.NOT_ANALYSED);
  }

  /** The field, if {@code objectFieldOffset} is sure to answer for it and not to throw. */
  @Nullable KnownField instanceField(@Nullable ResolvedValue offset) {
    KnownField field = offset == null ? null : KnownField.of(offset, classes);
    return field != null && isUnique(field) && hasOffset(field) ? field : null;
  }

  /** Why {@link #instanceField} has no answer. */
  Reason refusalOfField(ResolvedValue offset) {
    KnownField field = KnownField.of(offset, classes);
    return field != null && isUnique(field) ? Refusals.UNSUITED_FIELD : Refusals.UNREADABLE_FIELD;
  }

  private void decide(UnsafeSite site, DeclaredTypes types) {
    AbstractInsnNode at = site.use().instruction();
    ResolvedValue offset = provenOffset(site.offset());
    KnownField field = site.field();
    if (offset == null || field == null) {
      boolean isArrayOrNull =
          types.of(at, UnsafeSite.BASE).stream().allMatch(type -> type.getSort() == Type.ARRAY);
      refusals.put(at, isArrayOrNull ? Refusals.NOT_A_FIELD : Refusals.UNPROVEN_OFFSET);
      return;
    }
    String holder = offset.holder();
    boolean initialized =
        holder != null
            && (holder.equals(field.owner()) || readsUnsafeFrom(holder, types.flow(), at));
    // A static final field is no constant to the JIT compiler until its class is initialised.
    boolean isConstant =
        types.flow().source(at, UnsafeSite.OFFSET) instanceof FieldInsnNode
            && !types.method().name.equals("<clinit>");
    ProvenAccess access =
        new ProvenAccess(site.operation(), field, holder, initialized, isConstant);
    Reason refusal = refusalOfCall(access, at, types);
    if (refusal == null) {
      refusal = refusalOfTarget(access);
    }
    if (refusal == null) {
      accesses.put(at, access);
    } else {
      refusals.put(at, refusal);
    }
  }

  private boolean readsUnsafeFrom(String holder, Flow flow, AbstractInsnNode call) {
    return flow.sources(call, UnsafeSite.RECEIVER).stream()
        .map(at -> at.getOpcode() == GETSTATIC ? classes.resolve((FieldInsnNode) at) : null)
        .allMatch(field -> field != null && field.owner().name.equals(holder));
  }

  private @Nullable Reason refusalOfCall(
      ProvenAccess access, AbstractInsnNode at, DeclaredTypes types) {
    KnownField field = access.field();
    if (!isUnique(field)) {
      return Refusals.UNREADABLE_FIELD;
    } else if (!hasOffset(field) || !field.allowsDirect(access.operation())) {
      return Refusals.UNSUITED_FIELD;
    }
    // A base that is only ever null makes the offset an address.
    Set<Type> base = types.of(at, UnsafeSite.BASE);
    if (base.isEmpty() || !subtypes.allFit(base, Type.getObjectType(field.owner()))) {
      return Refusals.UNPROVEN_BASE;
    }
    Type type = Type.getType(field.descriptor());
    boolean valuesFit =
        access.operation().type() != ValueType.REFERENCE
            || IntStream.range(UnsafeSite.FIRST_VALUE, types.flow().operandCount(at))
                .allMatch(value -> subtypes.allFit(types.of(at, value), type));
    if (!valuesFit) {
      return Refusals.UNPROVEN_VALUE;
    } else if (access.holder() == null && access.readsNarrowType()) {
      // With a variable offset C2 assumes nothing of the value. With a VarHandle it would.
      return Refusals.UNPROVEN_OFFSET;
    }
    boolean isIllTyped =
        access.hasNarrowType()
            && (ownStores.reach(field) || IllTypedStores.among(classes).reach(field));
    return isIllTyped ? Refusals.ILL_TYPED_FIELD : null;
  }

  /** What the oldest JDK that accepts this class file has no supported way to do. */
  private @Nullable Reason refusalOfTarget(ProvenAccess access) {
    KnownField field = access.field();
    int version = node.version & 0xFFFF;
    if (version >= V9) {
      return Code.inSamePackage(field.owner(), node.name) ? null : Refusals.OTHER_PACKAGE;
    } else if (version < V1_5) {
      return Refusals.NO_UPDATERS;
    } else if (!field.owner().equals(node.name) || !access.fitsIn(node)) {
      return Refusals.NOT_OWN_FIELD;
    }
    return field.isVolatile() && HandleConstants.hasUpdater(access.operation().type())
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
        && !"java/lang/Record".equals(owner.superName)
        && !isValueClass(owner);
  }

  /** In a preview class file of Java 28, the flag {@code ACC_SUPER} means that it has identity. */
  private static boolean isValueClass(ClassNode type) {
    return (type.version & V_PREVIEW) == V_PREVIEW && (type.access & ACC_SUPER) == 0;
  }
}
