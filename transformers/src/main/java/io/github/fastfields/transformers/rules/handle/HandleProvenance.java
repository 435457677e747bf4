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
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Tells whether a handle is built only from what its class keeps alive anyway: literals, constants
 * and its own lookup. Such a handle can be held for good. This is the only way to know it of an
 * adapted method handle or of an updater, which show nothing of what they refer to.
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

  private final ClassEdit edit;

  /** The values accepted so far, or being looked at further up. */
  private final Set<AbstractInsnNode> assumed = new HashSet<>();

  HandleProvenance(ClassEdit edit) {
    this.edit = edit;
  }

  /** Whether an operand of an instruction is such a value on every path. */
  boolean isOwn(Flow flow, AbstractInsnNode consumer, int operand) {
    for (AbstractInsnNode source : flow.sources(consumer, operand)) {
      if (assumed.add(source) && (assumed.size() > VALUE_LIMIT || !isOwn(flow, source))) {
        return false;
      }
    }
    return true;
  }

  private boolean isOwn(Flow flow, AbstractInsnNode source) {
    return switch (source.getOpcode()) {
      case LDC, ACONST_NULL -> true;
      case GETSTATIC -> isConstant(edit.classes(), (FieldInsnNode) source);
      case ANEWARRAY -> hasOwnElements(flow, source);
      case INVOKESTATIC, INVOKEVIRTUAL -> isOwnResult(flow, (MethodInsnNode) source);
      default -> false;
    };
  }

  /** Whether a static field is final. {@code int.class} is compiled to {@code Integer.TYPE}. */
  static boolean isConstant(Classes classes, FieldInsnNode read) {
    if (read.owner.startsWith("java/lang/") && read.name.equals("TYPE")) {
      return true;
    }
    if (read.owner.equals("java/lang/System")) {
      // Its streams are final, and yet replaced.
      return false;
    }
    Member<FieldNode> field = classes.resolve(read);
    return field != null && field.is(ACC_FINAL);
  }

  private boolean hasOwnElements(Flow flow, AbstractInsnNode array) {
    for (Use use : flow.uses(array)) {
      boolean own =
          use.opcode() == AASTORE
              ? use.operand() == 0 && isOwn(flow, use.instruction(), 2)
              : use.instruction() instanceof MethodInsnNode call && isBuilder(call);
      if (!own) {
        return false;
      }
    }
    return true;
  }

  private boolean isOwnResult(Flow flow, MethodInsnNode call) {
    for (int operand = 0; operand < flow.operandCount(call); operand++) {
      Type type = new Use(call, operand).argumentType();
      boolean harmless =
          type != null
              && (type.getSort() < Type.ARRAY || type.getInternalName().equals("java/lang/String"));
      if (!harmless && !isOwn(flow, call, operand)) {
        return false;
      }
    }
    return isBuilder(call) || returnsOwn(call);
  }

  private static boolean isBuilder(MethodInsnNode call) {
    if (BUILDERS.contains(call.owner)) {
      return !call.name.startsWith("invoke") && !call.name.equals("newInstance");
    }
    return call.owner.startsWith("java/")
        && (call.name.equals("newUpdater") || call.name.equals("valueOf"));
  }

  /** Follows a static helper of the class, whose arguments have been accepted. */
  private boolean returnsOwn(MethodInsnNode call) {
    Member<MethodNode> helper =
        call.getOpcode() == INVOKESTATIC ? edit.classes().resolveOwn(call) : null;
    Flow flow = helper == null ? null : edit.flow(helper.node());
    if (helper == null || flow == null) {
      return false;
    }
    assumed.addAll(flow.parameters());
    for (AbstractInsnNode instruction : helper.node().instructions) {
      if (instruction.getOpcode() == ARETURN && !isOwn(flow, instruction, 0)) {
        return false;
      }
    }
    return true;
  }
}
