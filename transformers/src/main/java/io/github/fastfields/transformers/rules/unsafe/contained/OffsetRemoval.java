package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Reference;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.ResolvedValue;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Takes unneeded offsets out of a class: their fields, the calls that compute them, and private
 * helpers that lose their last caller. Each instruction is replaced by code with the same effect on
 * the stack, so frames and handlers stay as they are. Everything is decided on construction.
 */
final class OffsetRemoval {
  private record Substitute(MethodNode method, InsnList code) {}

  private final ClassEdit edit;
  private final ClassProof proof;
  private final OffsetUses uses;
  private final Map<AbstractInsnNode, Substitute> replacements = new LinkedHashMap<>();
  private final Set<MethodNode> unusedHelpers = new HashSet<>();

  OffsetRemoval(ClassEdit edit, ClassProof proof) {
    this.edit = edit;
    this.proof = proof;
    this.uses = new OffsetUses(edit, proof);
    for (MethodNode method : edit.methods()) {
      for (AbstractInsnNode at : method.instructions) {
        MethodNode code = new MethodNode();
        if (writeReplacement(method, at, code)) {
          replacements.put(at, new Substitute(method, code.instructions));
        }
      }
    }
    // A helper that stays may be the caller of another.
    boolean shrank = true;
    while (shrank) {
      shrank = unusedHelpers.removeAll(unusedHelpers.stream().filter(this::mustStay).toList());
    }
  }

  boolean removes(UnsafeUse use) {
    return replacements.containsKey(use.instruction()) || unusedHelpers.contains(use.method());
  }

  /** Why a call of {@code objectFieldOffset} stays. */
  Reason refusalOf(UnsafeUse query) {
    Flow flow = proof.flowOf(query.method());
    if (flow == null) {
      return Refusals.NOT_ANALYSED;
    }
    ResolvedValue offset = proof.offsetFrom(flow, (MethodInsnNode) query.instruction());
    if (offset == null) {
      return Refusals.UNPROVEN_QUERY;
    } else if (proof.instanceField(offset) == null) {
      return proof.refusalOfField(offset);
    }
    return uses.isSharedResult(flow, query.instruction())
        ? Refusals.SHARED_OFFSET
        : Refusals.NEEDED_OFFSET;
  }

  void apply() {
    replacements.forEach(
        (at, replacement) -> {
          InsnList instructions = replacement.method().instructions;
          if (UnsafeInstructions.isOffsetQuery(at) && removeLookupBefore(at, instructions)) {
            // The Field that it would have dropped is no longer there.
            replacement.code().remove(replacement.code().getFirst());
          }
          instructions.insert(at, replacement.code());
          instructions.remove(at);
          edit.changed(replacement.method());
        });
    edit.node().fields.removeAll(uses.unneededFields());
    edit.node().methods.removeAll(unusedHelpers);
  }

  private boolean writeReplacement(MethodNode method, AbstractInsnNode at, MethodNode code) {
    if (uses.touchesUnneededField(at) || uses.isUnneededReadFromNest(method, at)) {
      code.visitInsn(at.getOpcode() == GETSTATIC ? LCONST_0 : POP2);
      return true;
    }
    if (!(at instanceof MethodInsnNode call) || !call.desc.endsWith(")J")) {
      return false;
    }
    Flow flow = proof.flowOf(method);
    if (flow == null
        || !uses.isUnneededResult(flow, call)
        || proof.instanceField(proof.offsetFrom(flow, call)) == null) {
      return false;
    }
    Type[] arguments = Type.getArgumentTypes(call.desc);
    for (int i = arguments.length - 1; i >= 0; i--) {
      code.visitInsn(arguments[i].getSize() == 2 ? POP2 : POP);
    }
    if (UnsafeInstructions.isOffsetQuery(call)) {
      UnsafeInstructions.dropUnsafe(code);
    } else {
      RemovableCall helper =
          RemovableCall.of(
              edit.node(), edit.classes(), flow, call, proof.ingredientsOf(flow, call));
      if (helper == null) {
        return false;
      }
      code.instructions.add(helper.remains());
      unusedHelpers.addAll(helper.methods());
    }
    code.visitInsn(LCONST_0);
    return true;
  }

  /** Removes {@code Type.class.getDeclaredField("name")} if no label stands in it or after it. */
  private static boolean removeLookupBefore(AbstractInsnNode query, InsnList instructions) {
    AbstractInsnNode lookup = query.getPrevious();
    if (!UnsafeInstructions.isFieldLookup(lookup)
        || !(lookup.getPrevious() instanceof LdcInsnNode name)
        || !(name.getPrevious() instanceof LdcInsnNode type)) {
      return false;
    }
    List.of(lookup, name, type).forEach(instructions::remove);
    return true;
  }

  private boolean mustStay(MethodNode helper) {
    boolean isOwnPrivate =
        edit.node().methods.contains(helper) && (helper.access & ACC_PRIVATE) != 0;
    List<Reference> calls =
        isOwnPrivate && helper.desc.endsWith(")J")
            ? uses.everyUseOf(helper.name, helper.desc)
            : null;
    return calls == null
        || calls.stream()
            .anyMatch(
                call ->
                    !unusedHelpers.contains(call.method()) && !replacements.containsKey(call.at()));
  }
}
