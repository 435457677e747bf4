package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.CHECKCAST;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.model.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * An escape analysis. It collects a new object, and all values that must change type with it
 * because they may be the same object, or meet it in a variable or an operand. They are replaced
 * together or not at all.
 */
final class Aliases {
  /** One entry of a stack map frame. */
  private record Slot(List<Object> types, int index, Set<AbstractInsnNode> sources) {}

  private final Flow flow;
  private final Elision replacement;
  private final Set<AbstractInsnNode> sources = new HashSet<>();
  private final Deque<AbstractInsnNode> unvisited = new ArrayDeque<>();
  private final Map<AbstractInsnNode, List<Use>> usesAt = new HashMap<>();
  private final List<Use> uses = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();

  Aliases(MethodNode method, Flow flow, Elision replacement, AbstractInsnNode allocation) {
    this.flow = flow;
    this.replacement = replacement;
    List<Slot> typed = slotsOfType(method);
    add(Set.of(allocation));
    while (!unvisited.isEmpty()) {
      visit(unvisited.pop(), typed);
    }
    for (AbstractInsnNode instruction : method.instructions) {
      uses.addAll(usesAt.getOrDefault(instruction, List.of()));
    }
  }

  private void add(Set<AbstractInsnNode> more) {
    for (AbstractInsnNode source : more) {
      if (sources.add(source)) {
        unvisited.push(source);
      }
    }
  }

  private void visit(AbstractInsnNode source, List<Slot> typed) {
    if (replacement.returnsReceiver(source)) {
      add(flow.sources(source, 0));
    }
    for (Use use : flow.uses(source)) {
      List<Use> known = new ArrayList<>(usesAt.getOrDefault(use.instruction(), List.of()));
      boolean isNew = true;
      for (Use other : known) {
        isNew &= other.operand() != use.operand();
      }
      if (isNew) {
        known.add(use);
        usesAt.put(use.instruction(), known);
        add(flow.sources(use.instruction(), use.operand()));
        if (use.operand() == 0 && replacement.returnsReceiver(use.instruction())) {
          add(Set.of(use.instruction()));
        }
      }
    }
    for (Iterator<Slot> rest = typed.iterator(); rest.hasNext(); ) {
      Slot slot = rest.next();
      if (slot.sources.contains(source)) {
        rest.remove();
        slots.add(slot);
        add(slot.sources);
      }
    }
  }

  /** The verifier holds a variable to its frame's type, even one that is never read again. */
  private List<Slot> slotsOfType(MethodNode method) {
    List<Slot> typed = new ArrayList<>();
    if (replacement.type().equals(Code.OBJECT)) {
      return typed;
    }
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof FrameNode frame) {
        for (int index = 0, local = 0; index < frame.local.size(); index++) {
          Object type = frame.local.get(index);
          if (replacement.type().equals(type)) {
            typed.add(new Slot(frame.local, index, flow.sourcesOfLocal(frame, local)));
          }
          local += Frames.slotsOf(type);
        }
        for (int index = 0; index < frame.stack.size(); index++) {
          if (replacement.type().equals(frame.stack.get(index))) {
            typed.add(new Slot(frame.stack, index, flow.sourcesOnStack(frame, index)));
          }
        }
      }
    }
    return typed;
  }

  Set<AbstractInsnNode> sources() {
    return sources;
  }

  /** Every use of any of the values, in the order of the code. */
  List<Use> uses() {
    return uses;
  }

  /** Why the objects cannot be replaced, or null if they can. */
  @Nullable Reason obstacle() {
    for (AbstractInsnNode source : sources) {
      if (!replacement.isAllocation(source)
          && !replacement.returnsReceiver(source)
          && source.getOpcode() != ACONST_NULL) {
        return Elision.ESCAPES;
      }
    }
    for (Use use : uses) {
      Reason obstacle = use.isNullTest() ? null : replacement.obstacle(flow, this, use);
      if (obstacle != null) {
        return obstacle;
      }
    }
    return null;
  }

  /** Whether a use casts to one of the given types. */
  static boolean casts(Use use, Set<String> types) {
    return use.opcode() == CHECKCAST && types.contains(((TypeInsnNode) use.instruction()).desc);
  }

  /** Names another class in the allocations, casts, calls and frames. */
  void retype(String to) {
    String from = replacement.type();
    for (AbstractInsnNode source : sources) {
      if (source instanceof TypeInsnNode allocation) {
        allocation.desc = to;
      }
    }
    for (Use use : uses) {
      if (use.instruction() instanceof TypeInsnNode cast && cast.desc.equals(from)) {
        cast.desc = to;
      } else if (use.instruction() instanceof MethodInsnNode call && call.owner.equals(from)) {
        call.owner = to;
        call.desc = call.desc.replace(")L" + from + ";", ")L" + to + ";");
      }
    }
    for (Slot slot : slots) {
      slot.types.set(slot.index, to);
    }
  }
}
