package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.V1_6;

import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/** What the verifier knows before and after each call of {@code Field} in a method. */
final class TypeStates {
  private final Map<Label, LabelNode> labels = new HashMap<>();
  private final Map<AbstractInsnNode, FrameNode> before = new HashMap<>();
  private final Map<AbstractInsnNode, FrameNode> after = new HashMap<>();

  /** Finds none for a method that the JVM verifies without frames. */
  TypeStates(ClassEdit edit, MethodNode method) {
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
      boolean isWanted = state.locals != null && FieldCall.at(node) != null;
      if (isWanted) {
        before.put(node, frameOf(state));
      }
      node.accept(state);
      if (isWanted) {
        after.put(node, frameOf(state));
      }
    }
  }

  @Nullable FrameNode before(FieldCall call) {
    return before.get(call.instruction());
  }

  @Nullable FrameNode after(FieldCall call) {
    return after.get(call.instruction());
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
