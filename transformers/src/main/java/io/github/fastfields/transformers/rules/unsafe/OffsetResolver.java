package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DCONST_1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.rules.unsafe.ResolvedValue.Meaning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Works out which field an offset stands for, by following it back through static final fields and
 * helper methods to {@code objectFieldOffset(Node.class.getDeclaredField("state"))}.
 *
 * <p>The answer is only a guess if some path has a {@code -1} or a null for "not available", if a
 * helper could be overridden or cannot be read, or if a constant may be read before it is set.
 */
public final class OffsetResolver {
  private static final int DEPTH_LIMIT = 24;

  /** Bounds the work for one question, whatever the shape of the helpers. */
  private static final int STEP_LIMIT = 400;

  /** A method being followed, and the call that led into it, if any. */
  private record CallChain(Flow flow, @Nullable CallChain caller, @Nullable MethodInsnNode call) {}

  private final Classes classes;
  private final Map<FieldNode, @Nullable ResolvedValue> constants = new HashMap<>();
  private final Map<ClassNode, Set<String>> reassigned = new HashMap<>();

  /** The classes whose static initialisers are being followed. */
  private final List<ClassNode> initialising = new ArrayList<>();

  /** The instructions that the last answer has followed. */
  private final Set<AbstractInsnNode> followed = new HashSet<>();

  private int depth;
  private int steps;

  public OffsetResolver(Classes classes) {
    this.classes = classes;
  }

  /** An operand of an instruction, counted from 0, or null if it cannot be worked out. */
  public @Nullable ResolvedValue operandOf(Flow flow, AbstractInsnNode instruction, int operand) {
    startOver();
    return operand(new CallChain(flow, null, null), instruction, operand);
  }

  /** The result of a call, or null. */
  public @Nullable ResolvedValue resultOf(Flow flow, MethodInsnNode call) {
    startOver();
    return resultOf(new CallChain(flow, null, null), call);
  }

  /** The value of a static field, or null. */
  public @Nullable ResolvedValue valueOf(ClassNode holder, FieldNode field) {
    startOver();
    return constant(holder, field);
  }

  /** The instructions, in any helper, whose results the result of a call is made from. */
  public Set<AbstractInsnNode> ingredientsOf(Flow flow, MethodInsnNode call) {
    resultOf(flow, call);
    return Set.copyOf(followed);
  }

  private void startOver() {
    steps = 0;
    followed.clear();
  }

  private @Nullable ResolvedValue operand(CallChain scope, AbstractInsnNode at, int operand) {
    return agreed(scope, List.of(at), operand);
  }

  /** The value that one operand has at all of these instructions. */
  private @Nullable ResolvedValue agreed(
      CallChain scope, List<AbstractInsnNode> consumers, int operand) {
    ResolvedValue agreed = null;
    boolean onEveryPath = true;
    for (AbstractInsnNode consumer : consumers) {
      for (AbstractInsnNode source : scope.flow.sources(consumer, operand)) {
        if (meansUnavailable(source)) {
          onEveryPath = false;
          continue;
        }
        ResolvedValue value = madeBy(scope, source);
        agreed = value == null || agreed == null ? value : agreed.meet(value);
        if (agreed == null) {
          return null;
        }
      }
    }
    return provenOnlyIf(onEveryPath, agreed);
  }

  private static @Nullable ResolvedValue provenOnlyIf(
      boolean condition, @Nullable ResolvedValue value) {
    return value == null ? null : value.provenOnlyIf(condition);
  }

  private static boolean meansUnavailable(AbstractInsnNode source) {
    return (source.getOpcode() >= ACONST_NULL && source.getOpcode() <= DCONST_1)
        || (source instanceof LdcInsnNode constant && constant.cst instanceof Long);
  }

  private @Nullable ResolvedValue madeBy(CallChain scope, AbstractInsnNode source) {
    if (depth >= DEPTH_LIMIT || ++steps > STEP_LIMIT) {
      return null;
    }
    followed.add(source);
    depth++;
    try {
      if (source instanceof LdcInsnNode constant) {
        return literal(constant.cst);
      } else if (source instanceof VarInsnNode) {
        return scope.caller == null || scope.call == null
            ? null
            : operand(scope.caller, scope.call, scope.flow.parameters().indexOf(source));
      } else if (source instanceof MethodInsnNode call) {
        return resultOf(scope, call);
      } else if (source instanceof FieldInsnNode read && read.getOpcode() == GETSTATIC) {
        Member<FieldNode> field = classes.resolve(read);
        return field == null ? null : constant(field.owner(), field.node());
      }
      boolean converts = source.getOpcode() == I2L || source.getOpcode() == L2I;
      return converts ? provenOnlyIf(false, operand(scope, source, 0)) : null;
    } finally {
      depth--;
    }
  }

  private static @Nullable ResolvedValue literal(Object constant) {
    if (constant instanceof Type type && type.getSort() == Type.OBJECT) {
      return new ResolvedValue(Meaning.CLASS, type.getInternalName(), "", true, null);
    }
    return constant instanceof String text
        ? new ResolvedValue(Meaning.STRING, "", text, true, null)
        : null;
  }

  private @Nullable ResolvedValue constant(ClassNode holder, FieldNode field) {
    if ((field.access & ACC_FINAL) == 0) {
      return null;
    } else if (field.value != null) {
      return provenOnlyIf(false, literal(field.value));
    } else if (!initialising.isEmpty()) {
      // Read too early, a reference is null and its use throws, but a long is silently 0.
      boolean mayBeUnset = field.desc.equals("J") && initialising.contains(holder);
      return provenOnlyIf(!mayBeUnset, assigned(holder, field));
    }
    if (!constants.containsKey(field)) {
      constants.put(field, assigned(holder, field));
    }
    return constants.get(field);
  }

  private @Nullable ResolvedValue assigned(ClassNode holder, FieldNode field) {
    MethodNode initializer = Classes.method(holder, "<clinit>", "()V");
    Flow flow = initializer == null ? null : classes.flow(holder, initializer);
    if (initializer == null || flow == null) {
      return null;
    }
    List<AbstractInsnNode> stores = new ArrayList<>();
    for (AbstractInsnNode at : initializer.instructions) {
      if (at.getOpcode() == PUTSTATIC
          && at instanceof FieldInsnNode write
          && write.name.equals(field.name)
          && write.desc.equals(field.desc)
          && write.owner.equals(holder.name)) {
        stores.add(at);
      }
    }
    initialising.add(holder);
    ResolvedValue value = agreed(new CallChain(flow, null, null), stores, 0);
    initialising.remove(initialising.size() - 1);
    return value == null
        ? null
        : value.heldBy(holder.name).provenOnlyIf(!reassignedIn(holder).contains(field.name));
  }

  /** Before Java 9, any method of a class may write its final fields, also by a subclass's name. */
  private Set<String> reassignedIn(ClassNode holder) {
    Set<String> names = reassigned.get(holder);
    if (names == null) {
      names = new HashSet<>();
      reassigned.put(holder, names);
      for (MethodNode method : holder.methods) {
        for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
          if (at instanceof FieldInsnNode write
              && write.getOpcode() == PUTSTATIC
              && !(write.owner.equals(holder.name) && method.name.equals("<clinit>"))) {
            names.add(write.name);
          }
        }
      }
    }
    return names;
  }

  private @Nullable ResolvedValue resultOf(CallChain scope, MethodInsnNode call) {
    if (call.owner.equals("sun/misc/Unsafe") && call.name.equals("objectFieldOffset")) {
      ResolvedValue field = operand(scope, call, 1);
      return field == null
          ? null
          : new ResolvedValue(
              Meaning.OFFSET, field.type(), field.text(), field.isProven(Meaning.FIELD), null);
    } else if (call.owner.equals("java/lang/Class")) {
      return reflected(scope, call);
    }
    boolean isHelper = !call.owner.startsWith("java/") && !call.owner.startsWith("sun/");
    return isHelper ? returnedBy(scope, call) : null;
  }

  private @Nullable ResolvedValue reflected(CallChain scope, MethodInsnNode call) {
    if (call.name.equals("getDeclaredField") || call.name.equals("getField")) {
      ResolvedValue type = operand(scope, call, 0);
      ResolvedValue name = operand(scope, call, 1);
      if (type == null || name == null) {
        return null;
      }
      boolean proven =
          type.isProven(Meaning.CLASS)
              && name.isProven(Meaning.STRING)
              && (call.name.equals("getDeclaredField")
                  || declaresPublicly(type.type(), name.text()));
      return new ResolvedValue(Meaning.FIELD, type.type(), name.text(), proven, null);
    }
    boolean byName = call.name.equals("forName") && call.desc.startsWith("(Ljava/lang/String;");
    ResolvedValue name = byName ? operand(scope, call, 0) : null;
    if (name == null) {
      return null;
    }
    // Another loader may have another class of that name, and a name with a slash is not found.
    boolean proven =
        name.isProven(Meaning.STRING)
            && Type.getArgumentCount(call.desc) == 1
            && !name.text().contains("/");
    return new ResolvedValue(Meaning.CLASS, name.text().replace('.', '/'), "", proven, null);
  }

  /** Otherwise {@code getField} goes on to the supertypes. */
  private boolean declaresPublicly(String type, String name) {
    ClassNode owner = classes.find(type);
    FieldNode declared = owner == null ? null : Classes.field(owner, name, null);
    return declared != null && (declared.access & ACC_PUBLIC) != 0;
  }

  /** A helper that takes a class and a name, or a Field, most likely tells of that field. */
  private @Nullable ResolvedValue guessedFromArguments(CallChain scope, MethodInsnNode call) {
    boolean givesField = call.desc.endsWith(")Ljava/lang/reflect/Field;");
    if (!givesField && !call.desc.endsWith(")J")) {
      return null;
    }
    String type = "";
    String name = "";
    int operand = call.getOpcode() == INVOKESTATIC ? 0 : 1;
    for (Type parameter : Type.getArgumentTypes(call.desc)) {
      ResolvedValue value =
          parameter.getSort() == Type.OBJECT ? operand(scope, call, operand) : null;
      if (value != null) {
        type = value.type().isEmpty() ? type : value.type();
        name = value.text().isEmpty() ? name : value.text();
      }
      operand++;
    }
    // A message to the runtime is split at dots, which no field's name has.
    return type.isEmpty() || name.isEmpty() || name.contains(".")
        ? null
        : new ResolvedValue(givesField ? Meaning.FIELD : Meaning.OFFSET, type, name, false, null);
  }

  private @Nullable ResolvedValue returnedBy(CallChain caller, MethodInsnNode call) {
    Member<MethodNode> helper = classes.resolve(call);
    Flow flow = helper == null ? null : classes.flow(helper.owner(), helper.node());
    if (helper == null || flow == null) {
      return helper == null ? guessedFromArguments(caller, call) : null;
    }
    List<AbstractInsnNode> returns = new ArrayList<>();
    for (AbstractInsnNode at : helper.node().instructions) {
      if (at.getOpcode() >= IRETURN && at.getOpcode() <= ARETURN) {
        returns.add(at);
      }
    }
    return provenOnlyIf(
        !helper.canBeOverridden(), agreed(new CallChain(flow, caller, call), returns, 0));
  }
}
