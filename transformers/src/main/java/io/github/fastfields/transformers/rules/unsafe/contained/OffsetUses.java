package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.analysis.Reference;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.rules.unsafe.UnsafeSite;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.HashSet;
import java.util.List;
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
  private final ReflectedNames ownNames;
  private final Set<FieldNode> unneeded = new HashSet<>();

  OffsetUses(ClassEdit edit, ClassProof proof) {
    this.proof = proof;
    this.classes = edit.classes();
    this.rewritten = edit.filter();
    this.ownNames = new ReflectedNames(edit.scan());
    for (FieldNode field : proof.node().fields) {
      List<Reference> uses =
          isPrivateConstant(field) && proof.instanceField(proof.offsetIn(field)) != null
              ? everyUseOf(field.name, field.desc)
              : null;
      if (uses != null && uses.stream().allMatch(this::goes)) {
        unneeded.add(field);
      }
    }
  }

  /** The uses of one of the class's private members, or null if there may be others. */
  @Nullable List<Reference> everyUseOf(String name, String descriptor) {
    ClassNode node = proof.node();
    return ownNames.mayReach(node, name) || ReflectedNames.among(classes).mayReach(node, name)
        ? null
        : classes.referencesTo(node, name, descriptor);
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

  /** Whether a use of one of the class's offsets will be gone after rewriting. */
  private boolean goes(Reference use) {
    if (use.user().equals(proof.node())) {
      return touchesOwnField(use.at())
          && (use.at().getOpcode() == PUTSTATIC
              || onlyFeedsAccesses(proof, use.method(), use.at(), false));
    }
    return isRewritten(use.user())
        && onlyFeedsAccesses(proofOf(use.user()), use.method(), use.at(), true);
  }

  private boolean touchesOwnField(AbstractInsnNode at) {
    return proof.node().fields.contains(fieldAt(at));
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
    return classes.remember(
        ClassProof.class, nestmate.name, () -> new ClassProof(nestmate, classes.around(nestmate)));
  }

  /** The static long that an instruction reads or writes, or null. */
  private @Nullable FieldNode fieldAt(AbstractInsnNode at) {
    boolean isStatic = at.getOpcode() == GETSTATIC || at.getOpcode() == PUTSTATIC;
    Member<FieldNode> field =
        isStatic && at instanceof FieldInsnNode access && access.desc.equals("J")
            ? classes.resolve(access)
            : null;
    return field == null ? null : field.node();
  }
}
