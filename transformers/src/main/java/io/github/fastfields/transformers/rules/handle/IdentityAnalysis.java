package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.analysis.Use;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Proves that a handle is only ever applied or tested for null, so that no code can tell it from an
 * equal one, and none from elsewhere gets hold of it. It follows the handle through private fields,
 * and through methods from the same source file that cannot be overridden. Reflection is not
 * considered.
 */
final class IdentityAnalysis {
  private static final int VALUE_LIMIT = 200;

  private final Classes classes;

  private final HandleType type;
  private final Set<AbstractInsnNode> followed = new HashSet<>();

  IdentityAnalysis(Classes classes, HandleType type) {
    this.classes = classes;

    this.type = type;
  }

  /** Whether no use of the value that {@code source} makes can tell one handle from another. */
  boolean staysHidden(ClassNode owner, MethodNode method, AbstractInsnNode source) {
    if (!followed.add(source)) {
      return true;
    }
    Flow flow = classes.flow(owner, method);
    if (flow == null || followed.size() > VALUE_LIMIT) {
      return false;
    }
    for (Use use : flow.uses(source)) {
      if (!hides(owner, method, use)) {
        return false;
      }
    }
    return true;
  }

  /** The same for one use, in a method of {@code owner}. */
  boolean hides(ClassNode owner, MethodNode method, Use use) {
    return switch (use.opcode()) {
      case IFNULL, IFNONNULL, CHECKCAST, INSTANCEOF -> true;
      case PUTFIELD, PUTSTATIC -> hidesInField((FieldInsnNode) use.instruction());
      case ARETURN ->
          Code.has(method.access, ACC_PRIVATE) && nestHides(owner, method.name, method.desc);
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
          (use.operand() == 0 && Code.isNullCheck(use.instruction()))
              ? staysHidden(owner, method, use.instruction())
              : hidesInCall(use);
      default -> false;
    };
  }

  private boolean hidesInField(FieldInsnNode store) {
    Member<FieldNode> field = classes.resolveTrusted(store);
    return field != null
        && field.is(ACC_PRIVATE)
        && nestHides(field.owner(), store.name, store.desc);
  }

  private boolean hidesInCall(Use use) {
    MethodInsnNode call = (MethodInsnNode) use.instruction();
    if (use.asReceiver() != null) {
      return type.isOperation(call) || type.isQuery(call);
    }
    Member<MethodNode> callee = classes.resolve(call);
    if (callee == null
        || !classes.isCompiledTogether(callee.owner())
        || (callee.canBeOverridden() && !call.name.equals("<init>"))) {
      return false;
    }
    Flow flow = classes.flow(callee.owner(), callee.node());
    return flow != null
        && staysHidden(callee.owner(), callee.node(), flow.parameters().get(use.operand()));
  }

  /** Whether every read of a private field, or every call of a private method, hides its value. */
  private boolean nestHides(ClassNode declarer, String name, String descriptor) {
    List<ClassNode> nest = classes.nestOf(declarer);
    if (nest == null) {
      return false;
    }
    for (ClassNode member : nest) {
      if (!classHides(member, declarer.name, name, descriptor)) {
        return false;
      }
    }
    return true;
  }

  private boolean classHides(ClassNode node, String declarer, String name, String descriptor) {
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        boolean yields = false;
        if (instruction instanceof FieldInsnNode read) {
          yields =
              read.name.equals(name) && read.desc.equals(descriptor) && mayRead(read, declarer);
        } else if (instruction instanceof MethodInsnNode call) {
          yields = Code.calls(call, declarer, name) && call.desc.equals(descriptor);
        } else if (instruction instanceof LdcInsnNode constant
            && constant.cst instanceof Handle handle
            && handle.getName().equals(name)) {
          return false;
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic
            && mentions(dynamic, declarer, name)) {
          // A method reference, or a record's generated equals and hashCode.
          return false;
        }
        if (yields && !staysHidden(node, method, instruction)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean mayRead(FieldInsnNode read, String declarer) {
    Member<FieldNode> field = classes.resolve(read);
    return field == null || field.owner().name.equals(declarer);
  }

  private static boolean mentions(InvokeDynamicInsnNode dynamic, String owner, String name) {
    for (Object argument : dynamic.bsmArgs) {
      if (argument instanceof Handle handle
          && handle.getOwner().equals(owner)
          && handle.getName().equals(name)) {
        return true;
      }
    }
    return false;
  }
}
