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
import io.github.fastfields.transformers.analysis.Reference;
import io.github.fastfields.transformers.analysis.Use;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Proves that a handle is only ever applied or tested for null, so that no code can tell it from an
 * equal one. It follows the handle through private fields, and through methods from the same source
 * file that cannot be overridden. Reflection is not considered.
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

  private boolean hides(ClassNode owner, MethodNode method, Use use) {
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
    List<Reference> references = classes.referencesTo(declarer, name, descriptor);
    if (references == null) {
      return false;
    }
    for (Reference reference : references) {
      if (!staysHidden(reference.user(), reference.method(), reference.at())) {
        return false;
      }
    }
    return true;
  }
}
