package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.rules.unsafe.contained.FactInterpreter.Use;
import io.github.fastfields.transformers.rules.unsafe.offset.Known;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/** The facts at each instruction of one method. They stay valid when the method is edited. */
final class MethodFacts {
  /** Bounds the memory of the analysis, in slots of all frames together. */
  private static final long SLOT_LIMIT = 4_000_000;

  private final FactInterpreter interpreter;
  private final Map<AbstractInsnNode, Frame<Fact>> frames = new HashMap<>();

  private MethodFacts(FactInterpreter interpreter) {
    this.interpreter = interpreter;
  }

  /** The facts, or null if the method is too large or does not verify. */
  static @Nullable MethodFacts of(ClassNode owner, MethodNode method, FactInterpreter interpreter) {
    // Labels and frames are not counted, so that every reader of this class comes to one answer.
    long instructions =
        Stream.of(method.instructions.toArray()).filter(at -> at.getOpcode() >= 0).count();
    if (instructions * (method.maxLocals + method.maxStack + method.tryCatchBlocks.size())
        > SLOT_LIMIT) {
      return null;
    }
    MethodFacts facts = new MethodFacts(interpreter);
    try {
      Frame<Fact>[] frames = new Analyzer<>(interpreter).analyze(owner.name, method);
      for (int i = 0; i < frames.length; i++) {
        facts.frames.put(method.instructions.get(i), frames[i]);
      }
      return facts;
    } catch (AnalyzerException unverifiable) {
      return null;
    }
  }

  /** The top {@code count} values on the stack before {@code at}; none if it is never reached. */
  List<Fact> operands(AbstractInsnNode at, int count) {
    Frame<Fact> frame = frames.get(at);
    List<Fact> operands = new ArrayList<>();
    for (int depth = count; frame != null && depth > 0; depth--) {
      operands.add(frame.getStack(frame.getStackSize() - depth));
    }
    return operands;
  }

  /** How many values are on the stack before {@code at}. */
  int stackSize(AbstractInsnNode at) {
    Frame<Fact> frame = frames.get(at);
    return frame == null ? 0 : frame.getStackSize();
  }

  /** What holds for the top operand of all these instructions, or null if none is reached. */
  @Nullable Fact commonOperand(List<AbstractInsnNode> instructions) {
    return instructions.stream()
        .flatMap(at -> operands(at, 1).stream())
        .reduce(Fact::or)
        .orElse(null);
  }

  /** Whatever may use the {@code long} that a static read or a call gives. */
  Set<Use> usesOf(AbstractInsnNode source) {
    return interpreter.usesOf(source);
  }

  /** The offset that a call gives on every path, or null. */
  @Nullable Known offsetFrom(AbstractInsnNode call) {
    Fact result = interpreter.resultOf(call);
    return result == null ? null : result.known(Known.Kind.OFFSET);
  }
}
