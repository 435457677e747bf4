package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.V1_6;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What the verifier knows before and after some calls in a method, for a branch around them. */
final class TypeStates {
  static final Reason STRICT_FIELDS =
      new Reason(
          "constructor-sets-strict-fields",
          "The rewrite adds a branch, which this constructor's stack map frames cannot describe"
              + " while its strict fields are unset.",
          "Nothing is needed. For speed, move the call out of the constructor.");

  private static final int JAVA_28 = 72;
  private static final int ACC_STRICT_INIT = 0x800;

  private final MethodNode method;
  private final Map<Label, LabelNode> labels = new HashMap<>();
  private final Map<AbstractInsnNode, FrameNode> before = new HashMap<>();
  private final Map<AbstractInsnNode, FrameNode> after = new HashMap<>();

  /** From Java 28 a frame must list the strict fields that are unset, as a value class's are. */
  static boolean allowBranchIn(ClassEdit edit, MethodNode method) {
    if (edit.majorVersion() >= JAVA_28 && method.name.equals("<init>")) {
      for (FieldNode field : edit.node().fields) {
        if ((field.access & (ACC_STRICT_INIT | ACC_STATIC)) == ACC_STRICT_INIT) {
          return false;
        }
      }
    }
    return true;
  }

  /** Finds none for a method that the JVM verifies without frames. */
  TypeStates(ClassEdit edit, MethodNode method, List<MethodInsnNode> calls) {
    this.method = method;
    if (edit.majorVersion() < V1_6) {
      return;
    }
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node.getOpcode() == JSR) {
        return;
      } else if (node.getOpcode() == NEW) {
        // A frame names an object that is not yet constructed by a label.
        method.instructions.insertBefore(node, new LabelNode());
      }
    }
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LabelNode label) {
        labels.put(label.getLabel(), label);
      }
    }
    AnalyzerAdapter state =
        new AnalyzerAdapter(edit.node().name, method.access, method.name, method.desc, null);
    for (AbstractInsnNode node : method.instructions) {
      boolean isWanted = state.locals != null && calls.contains(node);
      if (isWanted) {
        before.put(node, frameOf(state));
      }
      node.accept(state);
      if (isWanted) {
        after.put(node, frameOf(state));
      }
    }
  }

  @Nullable FrameNode before(MethodInsnNode call) {
    return before.get(call);
  }

  /** Adds a label after a call, for a branch that skips it and has the same result. */
  LabelNode labelAfter(MethodInsnNode call) {
    LabelNode done = new LabelNode();
    InsnList end = new InsnList();
    end.add(done);
    FrameNode frame = after.get(call);
    if (frame != null) {
      end.add(frame);
    }
    // The jump needs an instruction of its own before another frame, or where dead code ends.
    AbstractInsnNode next = Code.next(call);
    if (next.getOpcode() < 0 || (frame != null && Frames.between(call, next))) {
      end.add(new InsnNode(NOP));
    }
    method.instructions.insert(call, end);
    return done;
  }

  private FrameNode frameOf(AnalyzerAdapter state) {
    return Frames.of(entriesOf(state.locals), entriesOf(state.stack).toArray());
  }

  private List<Object> entriesOf(List<Object> slots) {
    List<Object> entries = new ArrayList<>();
    for (int slot = 0; slot < slots.size(); slot += Frames.slotsOf(slots.get(slot))) {
      Object type = slots.get(slot);
      entries.add(type instanceof Label label ? labels.get(label) : type);
    }
    return entries;
  }
}
