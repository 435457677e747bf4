package io.github.fastfields.transformers.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Where control can enter a stretch of a method other than from the instruction before it. */
public final class Jumps {
  private final InsnList code;

  /** For each label, the jumps to it. A handler is listed as a jump to itself. */
  private final Map<AbstractInsnNode, List<AbstractInsnNode>> arrivals = new HashMap<>();

  public Jumps(MethodNode method) {
    code = method.instructions;
    for (AbstractInsnNode instruction : code) {
      for (LabelNode target : targetsOf(instruction)) {
        add(instruction, target);
      }
    }
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      add(block.handler, block.handler);
    }
  }

  private void add(AbstractInsnNode from, LabelNode to) {
    List<AbstractInsnNode> known = arrivals.get(to);
    if (known == null) {
      known = new ArrayList<>();
      arrivals.put(to, known);
    }
    known.add(from);
  }

  /** The labels that a jump or a switch names. */
  public static List<LabelNode> targetsOf(AbstractInsnNode instruction) {
    if (instruction instanceof JumpInsnNode jump) {
      return List.of(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      return with(table.labels, table.dflt);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      return with(lookup.labels, lookup.dflt);
    }
    return List.of();
  }

  private static List<LabelNode> with(List<LabelNode> cases, LabelNode otherwise) {
    List<LabelNode> all = new ArrayList<>(cases);
    all.add(otherwise);
    return all;
  }

  /** The jumps to a node. A handler's label is listed as a jump to itself. */
  public List<AbstractInsnNode> to(AbstractInsnNode node) {
    return arrivals.getOrDefault(node, List.of());
  }

  /**
   * Whether the nodes after {@code first}, up to {@code last}, are reached only by way of {@code
   * first}, and only forwards.
   */
  public boolean hasOneEntry(AbstractInsnNode first, AbstractInsnNode last) {
    int start = code.indexOf(first);
    for (int position = start + 1; position <= code.indexOf(last); position++) {
      for (AbstractInsnNode jump : to(code.get(position))) {
        if (code.indexOf(jump) < start || code.indexOf(jump) >= position) {
          return false;
        }
      }
    }
    return true;
  }
}
