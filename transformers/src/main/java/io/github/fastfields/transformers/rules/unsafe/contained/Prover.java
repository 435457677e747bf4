package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.rules.unsafe.offset.Known;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Proves which class, field or offset a static final field holds or a helper returns. Unlike {@code
 * KnownValues} it makes no guess: every path must agree, so a {@code -1} for "not available" spoils
 * the proof, and so does a helper that could be overridden.
 */
final class Prover {
  private static final String CLASS = "Ljava/lang/Class;";
  private static final String FIELD = "Ljava/lang/reflect/Field;";
  private static final Set<String> FOLLOWED = Set.of("J", CLASS, FIELD);
  private static final int DEPTH_LIMIT = 8;
  private static final int HELPER_LIMIT = 2000;

  /** One round each for a {@code Class} constant, a {@code Field} constant and the offset. */
  private static final int ROUNDS = 3;

  private record Call(MethodNode helper, Map<Integer, Known> parameters) {}

  private final Classes classes;
  private final Map<Call, Optional<Fact>> returned = new HashMap<>();
  private final Map<FieldNode, Known> constants = new HashMap<>();
  private final Set<ClassNode> started = new HashSet<>();
  private final Set<ClassNode> finished = new HashSet<>();
  private int depth;
  private int helpers;

  Prover(Classes classes) {
    this.classes = classes;
  }

  @Nullable MethodFacts analyze(ClassNode owner, MethodNode method) {
    return analyze(owner, method, Map.of());
  }

  private @Nullable MethodFacts analyze(
      ClassNode owner, MethodNode method, Map<Integer, Known> parameters) {
    if (depth >= DEPTH_LIMIT) {
      return null;
    }
    depth++;
    MethodFacts facts = MethodFacts.of(owner, method, new FactInterpreter(this, parameters));
    depth--;
    return facts;
  }

  /** Adds to {@code result} what is known of a static field's value. */
  Fact read(FieldInsnNode read, Fact result) {
    boolean followed = FOLLOWED.contains(read.desc);
    ClassNode holder =
        followed || read.desc.equals(Instructions.UNSAFE)
            ? classes.declarerOfField(read.owner, read.name, read.desc)
            : null;
    if (holder == null) {
      return result;
    }
    if (followed && started.add(holder)) {
      learnConstants(holder);
      finished.add(holder);
    }
    // Read too early, a reference is null and its use throws, but a long is silently 0.
    boolean mayBeUnset = read.desc.equals("J") && !finished.contains(holder);
    Known value = mayBeUnset ? null : constants.get(Classes.field(holder, read.name, read.desc));
    return result.heldBy(holder.name).being(value);
  }

  private void learnConstants(ClassNode holder) {
    MethodNode initializer = Classes.method(holder, "<clinit>", "()V");
    if (initializer == null) {
      return;
    }
    Map<FieldNode, List<AbstractInsnNode>> stores = storesOfConstants(holder, initializer);
    boolean again = !stores.isEmpty();
    for (int round = 0; again && round < ROUNDS; round++) {
      again = false;
      MethodFacts facts = analyze(holder, initializer);
      for (FieldNode field : stores.keySet()) {
        Fact stored =
            facts == null ? null : facts.commonOperand(stores.getOrDefault(field, List.of()));
        Known value = stored == null ? null : stored.known();
        if (value != null && constants.put(field, value) == null) {
          again |= value.kind() != Known.Kind.OFFSET;
        }
      }
      // Helpers that read these constants may now give more.
      returned.clear();
    }
  }

  private static Map<FieldNode, List<AbstractInsnNode>> storesOfConstants(
      ClassNode holder, MethodNode initializer) {
    Map<FieldNode, List<AbstractInsnNode>> stores = new HashMap<>();
    Set<FieldNode> changing = new HashSet<>();
    for (MethodNode method : holder.methods) {
      for (AbstractInsnNode at : method.instructions) {
        if (at.getOpcode() == PUTSTATIC
            && at instanceof FieldInsnNode write
            && FOLLOWED.contains(write.desc)) {
          FieldNode field = Classes.field(holder, write.name, write.desc);
          if (field == null || (field.access & ACC_FINAL) == 0 || field.value != null) {
            continue;
          }
          // Before Java 9, any method of a class may write its final fields.
          if (!write.owner.equals(holder.name) || !method.equals(initializer)) {
            changing.add(field);
          }
          stores.computeIfAbsent(field, unused -> new ArrayList<>()).add(at);
        }
      }
    }
    stores.keySet().removeAll(changing);
    return stores;
  }

  /** Adds to {@code result} what is known of a call's result. */
  Fact call(MethodInsnNode call, List<? extends Fact> operands, Fact result) {
    if (Instructions.isOffsetQuery(call)) {
      return result.being(offsetOf(operands.get(1).known(Known.Kind.FIELD)));
    } else if (call.owner.equals("java/lang/Class")) {
      return result.being(reflected(call, operands));
    } else if (!FOLLOWED.contains(Type.getReturnType(call.desc).getDescriptor())) {
      return result;
    }
    Fact value = returnedBy(call, operands);
    return value == null ? result : result.being(value.known()).heldBy(value.holder());
  }

  private static @Nullable Known offsetOf(@Nullable Known field) {
    return field == null ? null : new Known(Known.Kind.OFFSET, field.type(), field.text());
  }

  private @Nullable Known reflected(MethodInsnNode call, List<? extends Fact> operands) {
    if (call.name.equals("forName") && operands.size() == 1) {
      Known name = operands.get(0).known(Known.Kind.STRING);
      return name == null || name.text().contains("/")
          ? null
          : new Known(Known.Kind.CLASS, name.text().replace('.', '/'), "");
    }
    if (!Instructions.isFieldLookup(call)) {
      return null;
    }
    Known type = operands.get(0).known(Known.Kind.CLASS);
    Known name = operands.get(1).known(Known.Kind.STRING);
    if (type == null || name == null) {
      return null;
    }
    Known field = new Known(Known.Kind.FIELD, type.type(), name.text());
    return call.name.equals("getDeclaredField") || declaresPublicly(field) ? field : null;
  }

  /** Otherwise {@code getField} goes on to the supertypes. */
  private boolean declaresPublicly(Known field) {
    ClassNode owner = classes.find(field.type());
    FieldNode declared = owner == null ? null : Classes.field(owner, field.text(), null);
    return declared != null && (declared.access & ACC_PUBLIC) != 0;
  }

  private @Nullable Fact returnedBy(MethodInsnNode call, List<? extends Fact> operands) {
    ClassNode owner =
        call.owner.startsWith("java/")
            ? null
            : classes.declarerOfMethod(call.owner, call.name, call.desc);
    MethodNode helper = owner == null ? null : Classes.method(owner, call.name, call.desc);
    if (owner == null || helper == null || mayBeOverridden(owner, helper)) {
      return null;
    }
    Map<Integer, Known> parameters = new HashMap<>();
    int slot = 0;
    for (Fact operand : operands) {
      if (operand.known() != null) {
        parameters.put(slot, operand.known());
      }
      slot += operand.size();
    }
    Call key = new Call(helper, parameters);
    Optional<Fact> value = returned.get(key);
    if (value == null) {
      returned.put(key, Optional.empty());
      MethodFacts facts = ++helpers > HELPER_LIMIT ? null : analyze(owner, helper, parameters);
      value = Optional.ofNullable(facts == null ? null : facts.commonOperand(returns(helper)));
      returned.put(key, value);
    }
    return value.orElse(null);
  }

  private static boolean mayBeOverridden(ClassNode owner, MethodNode method) {
    return (method.access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL)) == 0
        && (owner.access & ACC_FINAL) == 0;
  }

  private static List<AbstractInsnNode> returns(MethodNode method) {
    return Stream.of(method.instructions.toArray())
        .filter(at -> at.getOpcode() == LRETURN || at.getOpcode() == ARETURN)
        .toList();
  }
}
