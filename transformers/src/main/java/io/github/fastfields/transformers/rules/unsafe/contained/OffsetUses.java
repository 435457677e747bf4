package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.rules.unsafe.contained.FactInterpreter.Use;
import io.github.fastfields.transformers.rules.unsafe.offset.Known;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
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

  OffsetUses(ClassProof proof, Classes classes, Nest nest, ClassFilter rewritten) {
    this.proof = proof;
    this.classes = classes;
    this.rewritten = rewritten;
    for (FieldNode field : proof.node().fields) {
      if (isPrivateConstant(field) && nest.showsEveryUseOf(field.name) && holdsOffset(field)) {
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
  boolean isUnneededResult(MethodFacts facts, AbstractInsnNode call) {
    Set<Use> uses = facts.usesOf(call);
    return !uses.isEmpty()
        && uses.stream()
            .allMatch(use -> accessOf(proof, use) != null || touchesUnneededField(use.at()));
  }

  /** Whether the result of a call is stored in a static field that is not private. */
  boolean isSharedResult(MethodFacts facts, AbstractInsnNode call) {
    return facts.usesOf(call).stream()
        .map(use -> fieldAt(use.at()))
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

  private boolean holdsOffset(FieldNode field) {
    MethodNode initializer = Classes.method(proof.node(), "<clinit>", "()V");
    MethodFacts facts = initializer == null ? null : proof.factsOf(initializer);
    if (initializer == null || facts == null) {
      return false;
    }
    Fact stored =
        facts.commonOperand(
            Stream.of(initializer.instructions.toArray())
                .filter(at -> at.getOpcode() == PUTSTATIC && isNamedAt(field, at))
                .toList());
    return stored != null && proof.instanceField(stored.known(Known.Kind.OFFSET)) != null;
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
    MethodFacts facts = reader.factsOf(method);
    if (facts == null || read.getOpcode() != GETSTATIC) {
      return false;
    }
    Set<Use> uses = facts.usesOf(read);
    for (Use use : uses) {
      Access access = accessOf(reader, use);
      if (access == null) {
        return false;
      }
      // The Unsafe and the base say so only if they were evaluated before the read.
      int afterBase = 1 + access.operation().action().operands();
      boolean followsBase = facts.stackSize(read) == facts.stackSize(use.at()) - afterBase;
      if (fromOtherClass && !(access.holderIsInitialized() && followsBase)) {
        return false;
      }
    }
    return !(fromOtherClass && uses.isEmpty());
  }

  private static @Nullable Access accessOf(ClassProof user, Use use) {
    return use.operand() == Access.OFFSET ? user.accessAt(use.at()) : null;
  }

  private boolean isRewritten(ClassNode member) {
    return rewritten.accepts(member.name.replace('/', '.'));
  }

  private ClassProof proofOf(ClassNode nestmate) {
    return nestmates.computeIfAbsent(nestmate, node -> new ClassProof(node, classes));
  }

  private boolean isNamedAt(FieldNode field, AbstractInsnNode at) {
    return ((FieldInsnNode) at).name.equals(field.name) && field.equals(fieldAt(at));
  }

  /** The static long that an instruction reads or writes, or null. */
  private @Nullable FieldNode fieldAt(AbstractInsnNode at) {
    if (!Instructions.isStaticLong(at)) {
      return null;
    }
    FieldInsnNode access = (FieldInsnNode) at;
    ClassNode holder = classes.declarerOfField(access.owner, access.name, access.desc);
    return holder == null ? null : Classes.field(holder, access.name, access.desc);
  }
}
