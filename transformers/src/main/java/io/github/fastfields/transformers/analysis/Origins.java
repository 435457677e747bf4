package io.github.fastfields.transformers.analysis;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.ILOAD;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Tells which instructions made a value on a method's stack, looking through locals, copies and
 * casts. A parameter appears as a {@link VarInsnNode} with its slot, and anything that cannot be
 * traced as a {@code NOP}. Ask before editing the method: answers go by instruction position.
 */
public final class Origins {
  private static final Set<AbstractInsnNode> UNTRACED = Set.of(new InsnNode(Opcodes.NOP));

  /** Bounds the memory of the analysis, in slots of all frames together. */
  private static final long SLOT_LIMIT = 4_000_000;

  /** Bounds its time: a value can change only this often before it is given up on. */
  private static final int ORIGIN_LIMIT = 6;

  private final MethodNode method;
  private final Frame<SourceValue> @Nullable [] frames;

  public Origins(String owner, MethodNode method) {
    this.method = method;
    this.frames = analyze(owner, method);
  }

  private static Frame<SourceValue> @Nullable [] analyze(String owner, MethodNode method) {
    long slots = (long) method.maxLocals + method.maxStack + method.tryCatchBlocks.size();
    if (slots * method.instructions.size() > SLOT_LIMIT) {
      return null;
    }
    try {
      return new Analyzer<>(new Tracer()).analyze(owner, method);
    } catch (AnalyzerException unverifiable) {
      return null;
    }
  }

  /**
   * Where the value {@code depth} places under the top of the stack came from, before {@code at}.
   */
  public Set<AbstractInsnNode> of(AbstractInsnNode at, int depth) {
    int position = method.instructions.indexOf(at);
    Frame<SourceValue> frame = frames == null ? null : frames[position];
    if (frame == null || depth >= frame.getStackSize()) {
      return UNTRACED;
    }
    Set<AbstractInsnNode> origins = frame.getStack(frame.getStackSize() - 1 - depth).insns;
    return origins.isEmpty() ? UNTRACED : origins;
  }

  /** The one origin of that value, or null if paths disagree. */
  public @Nullable AbstractInsnNode only(AbstractInsnNode at, int depth) {
    Set<AbstractInsnNode> origins = of(at, depth);
    return origins.size() == 1 ? origins.iterator().next() : null;
  }

  /** Whether that value is the method's receiver on every path. */
  public boolean isThis(AbstractInsnNode at, int depth) {
    return (method.access & Opcodes.ACC_STATIC) == 0
        && only(at, depth) instanceof VarInsnNode parameter
        && parameter.var == 0;
  }

  private static final class Tracer extends SourceInterpreter {
    Tracer() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new SourceValue(type.getSize(), new VarInsnNode(type.getOpcode(ILOAD), local));
    }

    @Override
    public SourceValue newExceptionValue(
        TryCatchBlockNode block, Frame<SourceValue> handler, Type type) {
      return new SourceValue(1, UNTRACED);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction.getOpcode() == CHECKCAST
          ? value
          : super.unaryOperation(instruction, value);
    }

    @Override
    public SourceValue merge(SourceValue known, SourceValue arriving) {
      SourceValue merged = known.insns.equals(UNTRACED) ? known : super.merge(known, arriving);
      boolean hopeless = merged.insns.size() > ORIGIN_LIMIT || merged.insns.containsAll(UNTRACED);
      return hopeless ? new SourceValue(Math.min(known.size, arriving.size), UNTRACED) : merged;
    }
  }
}
