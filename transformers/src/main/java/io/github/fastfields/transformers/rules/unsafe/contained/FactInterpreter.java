package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ASM9;

import io.github.fastfields.transformers.rules.unsafe.offset.Known;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Carries facts through a method's instructions, and notes what uses each {@code long}. */
final class FactInterpreter extends Interpreter<Fact> {
  /** An instruction that takes a value as its operand number {@code operand}, counted from 0. */
  record Use(AbstractInsnNode at, int operand) {}

  /** Gives the type of an instruction's result, which only for AALOAD depends on its operands. */
  private static final BasicInterpreter RESULT_TYPES =
      new BasicInterpreter(ASM9) {
        @Override
        public @Nullable BasicValue newValue(@Nullable Type type) {
          return type != null && type.getSort() >= Type.ARRAY
              ? new BasicValue(type)
              : super.newValue(type);
        }
      };

  private final Prover prover;
  private final Map<Integer, Known> parameters;
  private final Map<AbstractInsnNode, Set<Use>> uses = new HashMap<>();
  private final Map<AbstractInsnNode, Fact> results = new HashMap<>();

  /** Takes what is known of the method's parameters, by slot. */
  FactInterpreter(Prover prover, Map<Integer, Known> parameters) {
    super(ASM9);
    this.prover = prover;
    this.parameters = parameters;
  }

  Set<Use> usesOf(AbstractInsnNode source) {
    return uses.getOrDefault(source, Set.of());
  }

  @Nullable Fact resultOf(AbstractInsnNode call) {
    return results.get(call);
  }

  @Override
  public @Nullable Fact newValue(@Nullable Type type) {
    return type == null ? Fact.of(Fact.OBJECT) : typed(RESULT_TYPES.newValue(type));
  }

  @Override
  public Fact newParameterValue(boolean isInstanceMethod, int local, Type type) {
    return Fact.of(type).being(parameters.get(local));
  }

  @Override
  public Fact newOperation(AbstractInsnNode at) throws AnalyzerException {
    Fact result = Fact.of(RESULT_TYPES.newOperation(at).getType());
    if (at instanceof FieldInsnNode read) {
      return prover.read(read, result).madeBy(at);
    } else if (at instanceof LdcInsnNode constant && constant.cst instanceof String text) {
      return result.being(new Known(Known.Kind.STRING, "", text));
    } else if (at instanceof LdcInsnNode constant
        && constant.cst instanceof Type type
        && type.getSort() == Type.OBJECT) {
      return result.being(new Known(Known.Kind.CLASS, type.getInternalName(), ""));
    }
    return result;
  }

  @Override
  public Fact copyOperation(AbstractInsnNode at, Fact value) {
    return value;
  }

  @Override
  public @Nullable Fact unaryOperation(AbstractInsnNode at, Fact value) throws AnalyzerException {
    note(at, List.of(value));
    return typed(RESULT_TYPES.unaryOperation(at, null));
  }

  @Override
  public @Nullable Fact binaryOperation(AbstractInsnNode at, Fact first, Fact second)
      throws AnalyzerException {
    note(at, List.of(first, second));
    if (at.getOpcode() != AALOAD) {
      return typed(RESULT_TYPES.binaryOperation(at, null, null));
    }
    Fact element = Fact.of(BasicInterpreter.NULL_TYPE);
    for (Type array : first.types()) {
      boolean isArray = array.getSort() == Type.ARRAY;
      Type type = isArray ? Type.getType(array.getDescriptor().substring(1)) : Fact.OBJECT;
      element = element.or(Fact.of(type));
    }
    return element;
  }

  @Override
  public @Nullable Fact ternaryOperation(AbstractInsnNode at, Fact array, Fact index, Fact value) {
    note(at, List.of(array, index, value));
    return null;
  }

  @Override
  public @Nullable Fact naryOperation(AbstractInsnNode at, List<? extends Fact> values)
      throws AnalyzerException {
    note(at, values);
    Fact result = typed(RESULT_TYPES.naryOperation(at, null));
    if (result != null && at instanceof MethodInsnNode call) {
      result = prover.call(call, values, result).madeBy(at);
      // The last visit has the final operands.
      results.put(at, result);
    }
    return result;
  }

  @Override
  public void returnOperation(AbstractInsnNode at, Fact value, Fact expected) {
    note(at, List.of(value));
  }

  @Override
  public Fact merge(Fact known, Fact arriving) {
    return known.or(arriving);
  }

  private void note(AbstractInsnNode at, List<? extends Fact> operands) {
    for (int operand = 0; operand < operands.size(); operand++) {
      for (AbstractInsnNode source : operands.get(operand).sources()) {
        uses.computeIfAbsent(source, unused -> new HashSet<>()).add(new Use(at, operand));
      }
    }
  }

  private static @Nullable Fact typed(@Nullable BasicValue value) {
    return value == null ? null : Fact.of(value.getType());
  }
}
