package io.github.fastfields.transformers.rules.unsafe.contained;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Takes the last traces of Unsafe out of a nest whose every call has been rewritten, so that it
 * passes {@code jdeps} and runs without the module {@code jdk.unsupported}. An empty string stands
 * in for the Unsafe, and {@code Object} for its type, so code and frames keep their shape.
 */
public final class UnsafeErasure {
  private static final UnsafeErasure IMPOSSIBLE = new UnsafeErasure(Set.of());

  /** The fields that go, as {@code owner.name}. */
  private final Set<String> deadFields;

  private UnsafeErasure(Set<String> deadFields) {
    this.deadFields = deadFields;
  }

  /** Foresees what the rules make of another class. */
  public interface NestmateRules {
    /** Null if the unsafe rule does not look at it. */
    @Nullable Result rewriteNestmate(byte[] classFile);
  }

  /** The result without Unsafe, or as it is if the nest still needs it. */
  public static Result apply(ClassEdit edit, byte[] original, Result result, NestmateRules rules) {
    Classes classes = edit.classes();
    ClassNode node = edit.node();
    UnsafeErasure erasure =
        node.nestHostClass == null && node.nestMembers == null
            ? decide(List.of(original), bytes -> result, classes)
            : classes.remember(
                UnsafeErasure.class,
                Classes.hostOf(node),
                () -> decide(classes.readShippedNest(), rules, classes));
    if (Code.same(erasure, IMPOSSIBLE)) {
      return result;
    }
    Map<String, byte[]> erased = new LinkedHashMap<>();
    outputOf(original, result).forEach(each -> erased.put(each.name, erasure.erase(each)));
    return new Result(erased, result.sites(), null);
  }

  /** Private members are shared by a nest, so all of it is erased, or none. */
  private static UnsafeErasure decide(List<byte[]> members, NestmateRules rules, Classes classes) {
    try {
      List<ClassNode> nest = new ArrayList<>();
      List<ReflectedNames> reflected = new ArrayList<>(List.of(ReflectedNames.among(classes)));
      boolean hadUse = false;
      for (byte[] member : members) {
        if (new String(member, ISO_8859_1).contains(UnsafeUse.UNSAFE)) {
          Result result = rules.rewriteNestmate(member);
          if (result == null || result.failure() != null) {
            return IMPOSSIBLE;
          }
          hadUse |=
              result.sites().stream()
                  .anyMatch(site -> site.rule() == RuleId.UNSAFE && site.outcome() != Outcome.KEPT);
          nest.addAll(outputOf(member, result));
        }
      }
      if (members.size() == 1) {
        reflected.add(new ReflectedNames(new ClassScan(members.get(0))));
      }
      UnsafeTraces traces =
          new UnsafeTraces(
              nest,
              (node, name) -> reflected.stream().anyMatch(names -> names.mayReach(node, name)));
      // A class that only fetches Unsafe is a probe, on behalf of others.
      if (!hadUse || !nest.stream().allMatch(node -> traces.areDeadIn(node, alone(node)))) {
        return IMPOSSIBLE;
      }
      UnsafeErasure erasure = new UnsafeErasure(deadFieldsIn(nest));
      // A trial, since one class that cannot be written must stop them all.
      nest.forEach(erasure::erase);
      return erasure;
    } catch (RuntimeException unreadableOrTooLarge) {
      return IMPOSSIBLE;
    }
  }

  /** A field stays if it may be null, or if reading it initialises its class for a nestmate. */
  private static Set<String> deadFieldsIn(List<ClassNode> nest) {
    Set<String> dead = new HashSet<>();
    Set<String> needed = new HashSet<>();
    for (ClassNode node : nest) {
      Classes classes = alone(node);
      for (MethodNode method : node.methods) {
        for (AbstractInsnNode at : method.instructions) {
          if (at instanceof FieldInsnNode access && access.desc.equals(UnsafeInstructions.UNSAFE)) {
            Flow flow = classes.flow(node, method);
            boolean goes =
                access.owner.equals(node.name)
                    && flow != null
                    && (at.getOpcode() != GETSTATIC
                        || UnsafeInstances.isNeverNull(classes, flow, at));
            (goes ? dead : needed).add(access.owner + "." + access.name);
          }
        }
      }
    }
    dead.removeAll(needed);
    return dead;
  }

  private byte[] erase(ClassNode node) {
    Classes classes = alone(node);
    for (MethodNode method : node.methods) {
      Map<AbstractInsnNode, List<AbstractInsnNode>> replacements = new LinkedHashMap<>();
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof FieldInsnNode access && isDead(access.owner, access.name, access.desc)) {
          replacements.put(
              at, List.of(at.getOpcode() == GETSTATIC ? standIn() : new InsnNode(POP)));
        } else if (UnsafeInstructions.isFieldLookup(at)
            || Code.calls(at, UnsafeTraces.FIELD, "get")
            || Code.calls(at, UnsafeTraces.FIELD, "setAccessible")) {
          replaceFetch(classes.flow(node, method), at, replacements);
        }
      }
      replacements.forEach((at, code) -> replace(method.instructions, at, code));
    }
    node.fields.removeIf(field -> isDead(node.name, field.name, field.desc));
    // With no reader to copy from, the writer leaves out the constants that nothing uses.
    ClassWriter writer = new ClassWriter(0);
    node.accept(new ClassRemapper(writer, new SimpleRemapper(ASM9, UnsafeUse.UNSAFE, Code.OBJECT)));
    return writer.toByteArray();
  }

  private boolean isDead(String owner, String field, String descriptor) {
    return descriptor.equals(UnsafeInstructions.UNSAFE) && deadFields.contains(owner + "." + field);
  }

  private static void replaceFetch(
      @Nullable Flow flow,
      AbstractInsnNode call,
      Map<AbstractInsnNode, List<AbstractInsnNode>> replacements) {
    if (flow == null) {
      return;
    } else if (UnsafeInstances.isLookup(flow, call)) {
      replacements.put(call.getPrevious().getPrevious(), List.of());
      replacements.put(call.getPrevious(), List.of());
      replacements.put(call, List.of(new InsnNode(ACONST_NULL)));
    } else if (UnsafeTraces.isFetch(flow, call)) {
      replacements.put(call, List.of(new InsnNode(POP2), standIn()));
    } else if (UnsafeInstances.isLookup(flow, flow.source(call, 0))) {
      replacements.put(call, List.of(new InsnNode(POP2)));
    }
  }

  private static AbstractInsnNode standIn() {
    return new LdcInsnNode("");
  }

  private static void replace(InsnList code, AbstractInsnNode old, List<AbstractInsnNode> with) {
    with.forEach(instruction -> code.insertBefore(old, instruction));
    code.remove(old);
  }

  private static List<ClassNode> outputOf(byte[] original, Result result) {
    List<ClassNode> nodes = new ArrayList<>();
    for (byte[] bytes : result.changed() ? result.classes().values() : List.of(original)) {
      ClassNode node = new ClassNode();
      new AnyVersionReader(bytes).accept(node, 0);
      nodes.add(node);
    }
    return nodes;
  }

  private static Classes alone(ClassNode node) {
    return new Classes(node, Neighbours.none(), true);
  }
}
