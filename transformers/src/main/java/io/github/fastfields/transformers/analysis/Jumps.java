package io.github.fastfields.transformers.analysis;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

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
    arrivals.putIfAbsent(to, new ArrayList<>());
    arrivals.get(to).add(from);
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

  /** Whether a local may be read, from an instruction on or in any handler, before it is set. */
  public static boolean mayRead(MethodNode method, AbstractInsnNode from, int slot) {
    Deque<AbstractInsnNode> open = new ArrayDeque<>(List.of(from));
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      open.add(block.handler);
    }
    Set<AbstractInsnNode> seen = new HashSet<>();
    while (!open.isEmpty()) {
      AbstractInsnNode at = Code.at(open.pop());
      int opcode = at.getOpcode();
      boolean isLoad = opcode >= ILOAD && opcode <= ALOAD && ((VarInsnNode) at).var == slot;
      if (isLoad || opcode == RET || (opcode == IINC && Code.assigns(at, slot))) {
        return true;
      }
      if (opcode >= 0 && seen.add(at) && !Code.assigns(at, slot)) {
        open.addAll(targetsOf(at));
        if (opcode != GOTO && opcode != ATHROW && (opcode < IRETURN || opcode > RETURN)) {
          open.add(Code.next(at));
        }
      }
    }
    return false;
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
