package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LDC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.analysis.Use;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Tells whether a handle is built only from what its class keeps alive anyway: literals, constants
 * and its own lookup. This is the only way to know it of an adapted method handle or of an updater,
 * which show nothing of what they refer to. Each instance answers for one value.
 */
final class HandleProvenance {
  private static final Set<String> BUILDERS =
      Set.of(
          "java/lang/Class",
          "java/lang/invoke/MethodHandle",
          "java/lang/invoke/MethodHandles",
          "java/lang/invoke/MethodHandles$Lookup",
          "java/lang/invoke/MethodType");
  private static final int VALUE_LIMIT = 200;

  private final Classes classes;
  private final ClassNode owner;

  /** The values accepted so far, or being looked at further up, and the method of each. */
  private final Map<AbstractInsnNode, MethodNode> parts = new HashMap<>();

  /** The helpers that were followed. Their arguments are accepted first. */
  private final Set<MethodNode> helpers = new HashSet<>();

  HandleProvenance(Classes classes, ClassNode owner) {
    this.classes = classes;
    this.owner = owner;
  }

  /** Whether an operand of an instruction is such a value on every path. */
  boolean isOwn(MethodNode method, AbstractInsnNode consumer, int operand) {
    Flow flow = classes.flow(owner, method);
    if (flow == null) {
      return false;
    }
    for (AbstractInsnNode source : flow.sources(consumer, operand)) {
      if (parts.put(source, method) == null
          && (parts.size() > VALUE_LIMIT || !isOwnSource(method, flow, source))) {
        return false;
      }
    }
    return true;
  }

  /** After {@link #isOwn}: whether there is no handle at all. */
  boolean isAlwaysNull() {
    for (AbstractInsnNode part : parts.keySet()) {
      if (part.getOpcode() != ACONST_NULL) {
        return false;
      }
    }
    return true;
  }

  /**
   * After {@link #isOwn}: whether no code from elsewhere gets the handle, or one that it is made
   * of. A handle remembers the types that it was last adapted to, as by a plain {@code invoke}, and
   * so would keep that code's class loader alive.
   */
  boolean isConfined() {
    for (Map.Entry<AbstractInsnNode, MethodNode> part : parts.entrySet()) {
      // A handle from a constant lives on in any case.
      HandleType type =
          part.getKey() instanceof MethodInsnNode call ? HandleType.of(call.desc) : null;
      if (type != null && !isConfined(part.getValue(), part.getKey(), type)) {
        return false;
      }
    }
    return true;
  }

  private boolean isConfined(MethodNode method, AbstractInsnNode handle, HandleType type) {
    IdentityAnalysis identity = new IdentityAnalysis(classes, type);
    for (Use use : Objects.requireNonNull(classes.flow(owner, method)).uses(handle)) {
      boolean builds =
          use.opcode() == ARETURN
              ? helpers.contains(method)
              : use.instruction() instanceof MethodInsnNode call
                  && isBuilder(call)
                  && parts.containsKey(call);
      if (!builds && !identity.hides(owner, method, use)) {
        return false;
      }
    }
    return true;
  }

  private boolean isOwnSource(MethodNode method, Flow flow, AbstractInsnNode source) {
    if (source instanceof VarInsnNode) {
      return helpers.contains(method);
    }
    return switch (source.getOpcode()) {
      case LDC, ACONST_NULL -> true;
      case GETSTATIC -> isConstant(classes, (FieldInsnNode) source);
      case ANEWARRAY -> hasOwnElements(method, flow, source);
      case INVOKESTATIC, INVOKEVIRTUAL -> isOwnResult(method, flow, (MethodInsnNode) source);
      default -> false;
    };
  }

  /**
   * Whether a static field is surely final. {@code int.class} is compiled to {@code Integer.TYPE}.
   */
  static boolean isConstant(Classes classes, FieldInsnNode read) {
    if (read.owner.startsWith("java/")) {
      return read.owner.startsWith("java/lang/") && read.name.equals("TYPE");
    }
    Member<FieldNode> field = classes.resolveTrusted(read);
    return field != null && field.is(ACC_FINAL);
  }

  /** Builders copy an array of arguments. One that is itself bound could be filled later. */
  private boolean hasOwnElements(MethodNode method, Flow flow, AbstractInsnNode array) {
    for (Use use : flow.uses(array)) {
      Type declared = use.argumentType();
      boolean own =
          use.opcode() == AASTORE
              ? use.operand() == 0 && isOwn(method, use.instruction(), 2)
              : declared != null
                  && declared.getSort() == Type.ARRAY
                  && isBuilder((MethodInsnNode) use.instruction());
      if (!own) {
        return false;
      }
    }
    return true;
  }

  private boolean isOwnResult(MethodNode method, Flow flow, MethodInsnNode call) {
    for (int operand = 0; operand < flow.operandCount(call); operand++) {
      Type type = new Use(call, operand).argumentType();
      // A builder takes a string as a name, but a helper might bind it.
      boolean harmless =
          type != null
              && (type.getSort() < Type.ARRAY
                  || (isBuilder(call) && type.getInternalName().equals("java/lang/String")));
      if (!harmless && !isOwn(method, call, operand)) {
        return false;
      }
    }
    return isBuilder(call) || returnsOwn(call);
  }

  private static boolean isBuilder(MethodInsnNode call) {
    if (BUILDERS.contains(call.owner)) {
      boolean invokes = call.name.startsWith("invoke") && !call.owner.endsWith("MethodHandles");
      return !invokes && !call.name.startsWith("define") && !call.name.equals("newInstance");
    }
    return call.owner.startsWith("java/")
        && (call.name.equals("newUpdater")
            || (call.name.equals("valueOf") && call.owner.startsWith("java/lang/")));
  }

  /** Follows a static helper of the class, whose arguments have been accepted. */
  private boolean returnsOwn(MethodInsnNode call) {
    MethodNode helper =
        call.getOpcode() == INVOKESTATIC && call.owner.equals(owner.name)
            ? Classes.method(owner, call.name, call.desc)
            : null;
    if (helper == null || classes.flow(owner, helper) == null) {
      return false;
    }
    helpers.add(helper);
    for (AbstractInsnNode instruction : helper.instructions) {
      if (instruction.getOpcode() == ARETURN && !isOwn(helper, instruction, 0)) {
        return false;
      }
    }
    return true;
  }
}
