package io.github.fastfields.transformers.analysis;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.ILOAD;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * The data flow of one method: which instructions may have made each value, and which may consume
 * it, looking through locals, copies and casts. A value is named by its source: the instruction
 * that made it, a {@link VarInsnNode} for a parameter, or a handler's label for an exception.
 *
 * <p>A flow is complete or absent, so that a rule can prove that a value has no other use. It
 * describes the method as it was when analysed. Get one from {@link Classes#flow}.
 */
public final class Flow {
  /** Bounds the memory of the analysis, in slots of all frames together. */
  private static final long SLOT_LIMIT = 4_000_000;

  /** Bounds its time, in sources compared where paths join. */
  private static final long MERGE_LIMIT = 20_000_000;

  private final Map<AbstractInsnNode, List<? extends SourceValue>> operands = new HashMap<>();

  private final List<AbstractInsnNode> parameters = new ArrayList<>();
  private final Map<AbstractInsnNode, Frame<SourceValue>> states = new LinkedHashMap<>();
  private @Nullable Map<AbstractInsnNode, List<Use>> uses;

  private Flow() {}

  /** Null if the method is too large or does not verify. */
  static @Nullable Flow of(String owner, MethodNode method) {
    long slots = (long) method.maxLocals + method.maxStack + method.tryCatchBlocks.size();
    if (method.instructions.size() == 0 || slots * method.instructions.size() > SLOT_LIMIT) {
      return null;
    }
    Flow flow = new Flow();
    try {
      Frame<SourceValue>[] frames = new Analyzer<>(flow.new Recorder()).analyze(owner, method);
      for (int i = 0; i < frames.length; i++) {
        if (frames[i] != null) {
          flow.states.put(method.instructions.get(i), frames[i]);
        }
      }
      return flow;
    } catch (AnalyzerException unverifiable) {
      return null;
    }
  }

  private Map<AbstractInsnNode, List<Use>> findUses() {
    Map<AbstractInsnNode, List<Use>> found = new HashMap<>();
    for (AbstractInsnNode instruction : states.keySet()) {
      for (int operand = 0; operand < operandCount(instruction); operand++) {
        for (AbstractInsnNode source : sources(instruction, operand)) {
          found.putIfAbsent(source, new ArrayList<>());
          found.get(source).add(new Use(instruction, operand));
        }
      }
    }
    return found;
  }

  public int operandCount(AbstractInsnNode instruction) {
    return operands.getOrDefault(instruction, List.of()).size();
  }

  /** What an operand may be, in no fixed order. Empty in code that is never reached. */
  public Set<AbstractInsnNode> sources(AbstractInsnNode instruction, int operand) {
    return throughCasts(sourcesAndCasts(instruction, operand));
  }

  /** The same, but a value that was cast is named by its last cast. */
  Set<AbstractInsnNode> sourcesAndCasts(AbstractInsnNode instruction, int operand) {
    List<? extends SourceValue> values = operands.get(instruction);
    return values == null || operand >= values.size() ? Set.of() : values.get(operand).insns;
  }

  private Set<AbstractInsnNode> throughCasts(Set<AbstractInsnNode> makers) {
    Set<AbstractInsnNode> sources = new HashSet<>();
    Set<AbstractInsnNode> casts = new HashSet<>();
    List<AbstractInsnNode> open = new ArrayList<>(makers);
    while (!open.isEmpty()) {
      AbstractInsnNode maker = open.remove(open.size() - 1);
      if (maker.getOpcode() != CHECKCAST) {
        sources.add(maker);
      } else if (casts.add(maker)) {
        open.addAll(sourcesAndCasts(maker, 0));
      }
    }
    return sources;
  }

  /** The one source of an operand, or null if paths disagree. */
  public @Nullable AbstractInsnNode source(AbstractInsnNode instruction, int operand) {
    Set<AbstractInsnNode> sources = sources(instruction, operand);
    return sources.size() == 1 ? sources.iterator().next() : null;
  }

  /** The uses of a value, in the order of the code. A cast is a use, and passes the value on. */
  public List<Use> uses(AbstractInsnNode source) {
    if (uses == null) {
      uses = findUses();
    }
    return uses.getOrDefault(source, List.of());
  }

  /** The sources that stand for the receiver, if there is one, and then each parameter. */
  public List<AbstractInsnNode> parameters() {
    return parameters;
  }

  /** How many values are on the stack before an instruction, or -1 if it is never reached. */
  public int stackSize(AbstractInsnNode instruction) {
    Frame<SourceValue> state = states.get(instruction);
    return state == null ? -1 : state.getStackSize();
  }

  /** What a local may hold before a node. */
  public Set<AbstractInsnNode> sourcesOfLocal(AbstractInsnNode node, int slot) {
    Frame<SourceValue> state = states.get(node);
    return state == null ? Set.of() : throughCasts(state.getLocal(slot).insns);
  }

  /** What the value at an index from the bottom of the stack may be before a node. */
  public Set<AbstractInsnNode> sourcesOnStack(AbstractInsnNode node, int index) {
    Frame<SourceValue> state = states.get(node);
    return state == null ? Set.of() : throughCasts(state.getStack(index).insns);
  }

  /** The analyser runs an instruction again until its operands settle, so the last run is kept. */
  private final class Recorder extends SourceInterpreter {
    private long merged;

    Recorder() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      AbstractInsnNode parameter = new VarInsnNode(type.getOpcode(ILOAD), local);
      parameters.add(parameter);
      return new SourceValue(type.getSize(), parameter);
    }

    @Override
    public SourceValue newExceptionValue(
        TryCatchBlockNode block, Frame<SourceValue> handler, Type type) {
      return new SourceValue(1, block.handler);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      operands.put(instruction, List.of(value));
      return super.unaryOperation(instruction, value);
    }

    @Override
    public SourceValue binaryOperation(
        AbstractInsnNode instruction, SourceValue first, SourceValue second) {
      operands.put(instruction, List.of(first, second));
      return super.binaryOperation(instruction, first, second);
    }

    @Override
    public SourceValue ternaryOperation(
        AbstractInsnNode instruction, SourceValue first, SourceValue second, SourceValue third) {
      operands.put(instruction, List.of(first, second, third));
      return super.ternaryOperation(instruction, first, second, third);
    }

    @Override
    public SourceValue naryOperation(
        AbstractInsnNode instruction, List<? extends SourceValue> values) {
      operands.put(instruction, values);
      return super.naryOperation(instruction, values);
    }

    @Override
    public SourceValue merge(SourceValue known, SourceValue arriving) {
      merged += 1 + known.insns.size() + arriving.insns.size();
      if (merged > MERGE_LIMIT) {
        // The analyser reports this as an AnalyzerException.
        throw new IllegalStateException("too many paths");
      }
      return super.merge(known, arriving);
    }
  }
}
