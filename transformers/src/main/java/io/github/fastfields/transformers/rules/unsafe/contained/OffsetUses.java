package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the offsets that nothing will need once the proven accesses are rewritten. */
final class OffsetUses {
  private final ClassProof proof;
  private final Classes classes;
  private final ClassFilter rewritten;
  private final Map<ClassNode, ClassProof> nestmates = new HashMap<>();
  private final Set<FieldNode> unneeded = new HashSet<>();

  OffsetUses(ClassProof proof, Classes classes, NestConstants nest, ClassFilter rewritten) {
    this.proof = proof;
    this.classes = classes;
    this.rewritten = rewritten;
    for (FieldNode field : proof.node().fields) {
      if (isPrivateConstant(field)
          && nest.showsEveryUseOf(field.name)
          && proof.instanceField(proof.offsetIn(field)) != null) {
        unneeded.add(field);
      }
    }
    Set<FieldNode> needed = new HashSet<>();
    for (ClassNode member : unneeded.isEmpty() ? List.<ClassNode>of() : nest.members()) {
      member.methods.forEach(method -> findNeeded(member, method, needed));
    }
    unneeded.removeAll(needed);
  }

  /** The class's own private offset fields that can go. */
  Set<FieldNode> unneededFields() {
    return unneeded;
  }

  /** Whether an instruction reads or writes one of those. */
  boolean touchesUnneededField(AbstractInsnNode at) {
    return unneeded.contains(fieldAt(at));
  }

  /** Whether the result of a call is used, but only by what will be rewritten or removed. */
  boolean isUnneededResult(Flow flow, AbstractInsnNode call) {
    List<Use> uses = flow.uses(call);
    return !uses.isEmpty()
        && uses.stream()
            .allMatch(
                use -> accessOf(proof, use) != null || touchesUnneededField(use.instruction()));
  }

  /** Whether the result of a call is stored in a static field that is not private. */
  boolean isSharedResult(Flow flow, AbstractInsnNode call) {
    return flow.uses(call).stream()
        .map(use -> fieldAt(use.instruction()))
        .anyMatch(field -> field != null && (field.access & ACC_PRIVATE) == 0);
  }

  /**
   * Whether this reads a nestmate's private offset for proven accesses alone. Such a read is always
   * dropped, since that nestmate foresees it and may remove the field.
   */
  boolean isUnneededReadFromNest(MethodNode method, AbstractInsnNode at) {
    FieldNode field = fieldAt(at);
    return field != null
        && isPrivateConstant(field)
        && !proof.node().fields.contains(field)
        && isRewritten(proof.node())
        && onlyFeedsAccesses(proof, method, at, true);
  }

  private static boolean isPrivateConstant(FieldNode field) {
    int required = ACC_PRIVATE | ACC_STATIC | ACC_FINAL;
    return (field.access & required) == required && field.desc.equals("J");
  }

  private void findNeeded(ClassNode member, MethodNode method, Set<FieldNode> needed) {
    boolean isOwn = member.equals(proof.node());
    for (AbstractInsnNode at : method.instructions) {
      FieldNode field = fieldAt(at);
      if (field == null || !unneeded.contains(field)) {
        continue;
      }
      boolean goes =
          isOwn
              ? at.getOpcode() == PUTSTATIC || onlyFeedsAccesses(proof, method, at, false)
              : isRewritten(member) && onlyFeedsAccesses(proofOf(member), method, at, true);
      if (!goes) {
        needed.add(field);
      }
    }
  }

  /** A read from another class also initialises that class, unless something else has. */
  private static boolean onlyFeedsAccesses(
      ClassProof reader, MethodNode method, AbstractInsnNode read, boolean fromOtherClass) {
    Flow flow = reader.flowOf(method);
    if (flow == null || read.getOpcode() != GETSTATIC) {
      return false;
    }
    List<Use> uses = flow.uses(read);
    for (Use use : uses) {
      ProvenAccess access = accessOf(reader, use);
      if (access == null) {
        return false;
      }
      // The Unsafe or the base shows that the holder is initialised only if it was evaluated first.
      int afterBase = 1 + access.operation().action().operands();
      boolean followsBase = flow.stackSize(read) == flow.stackSize(use.instruction()) - afterBase;
      if (fromOtherClass && !(access.holderIsInitialized() && followsBase)) {
        return false;
      }
    }
    return !(fromOtherClass && uses.isEmpty());
  }

  private static @Nullable ProvenAccess accessOf(ClassProof user, Use use) {
    return use.operand() == UnsafeSite.OFFSET ? user.accessAt(use.instruction()) : null;
  }

  private boolean isRewritten(ClassNode member) {
    return rewritten.accepts(member.name.replace('/', '.'));
  }

  private ClassProof proofOf(ClassNode nestmate) {
    return nestmates.computeIfAbsent(nestmate, node -> new ClassProof(node, classes));
  }

  /** The static long that an instruction reads or writes, or null. */
  private @Nullable FieldNode fieldAt(AbstractInsnNode at) {
    if (!UnsafeInstructions.isStaticLong(at)) {
      return null;
    }
    Member<FieldNode> field = classes.resolve((FieldInsnNode) at);
    return field == null ? null : field.node();
  }
}
