package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FLOAD;
import static org.objectweb.asm.Opcodes.FRETURN;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_2;
import static org.objectweb.asm.Opcodes.ICONST_3;
import static org.objectweb.asm.Opcodes.ICONST_4;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.SWAP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Jumps;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A symbolic executor: runs a method on {@link Assumptions terms} instead of values, for as long as
 * it has no effect and cannot throw. It follows calls into methods of the same class that cannot be
 * overridden.
 */
final class SymbolicRun {
  enum RunState {
    RUNNING,
    RETURNED,
    /** The instruction that it stopped at throws a {@code NullPointerException}. */
    MET_NULL,
    /** The instruction that it stopped at may have an effect, for all that is known. */
    STUCK
  }

  private static final int CALL_DEPTH = 3;
  private static final int CALL_STEPS = 80;

  private final ClassEdit edit;
  private final Assumptions facts;
  private final int depth;
  private final Map<Integer, String> locals = new HashMap<>();
  private final List<String> stack = new ArrayList<>();
  private Set<String> initialised = new HashSet<>();
  private boolean isBeforeTest = true;
  private AbstractInsnNode position;
  private RunState state = RunState.RUNNING;

  SymbolicRun(ClassEdit edit, Assumptions facts, AbstractInsnNode start, int depth) {
    this.edit = edit;
    this.facts = facts;
    this.position = Code.at(start);
    this.depth = depth;
  }

  /** A copy, to follow one outcome of the test. */
  SymbolicRun copy() {
    SymbolicRun copy = new SymbolicRun(edit, facts, position, depth);
    copy.locals.putAll(locals);
    copy.stack.addAll(stack);
    copy.initialised = initialised;
    copy.isBeforeTest = false;
    return copy;
  }

  RunState state() {
    return state;
  }

  AbstractInsnNode position() {
    return position;
  }

  void moveTo(AbstractInsnNode node) {
    position = Code.at(node);
  }

  /** Whether nothing that happens from here on can tell the two walks apart. */
  boolean hasJoined(SymbolicRun other, MethodNode method) {
    if (state == RunState.RETURNED || other.state == RunState.RETURNED) {
      return state == other.state && stack.equals(other.stack);
    }
    if (!Code.same(position, other.position) || !stack.equals(other.stack)) {
      return false;
    }
    for (int slot = 0; slot < method.maxLocals; slot++) {
      if (!Objects.equals(locals.get(slot), other.locals.get(slot))
          && Jumps.mayRead(method, position, slot)) {
        return false;
      }
    }
    return true;
  }

  void store(int slot, String value) {
    locals.put(slot, value);
  }

  void push(String value) {
    stack.add(value);
  }

  void push(boolean value) {
    push(value ? "1" : "0");
  }

  String pop() {
    return stack.remove(stack.size() - 1);
  }

  void step() {
    AbstractInsnNode instruction = position;
    position = Code.next(instruction);
    state = run(instruction);
    if (state != RunState.RUNNING) {
      position = instruction;
    }
  }

  private RunState run(AbstractInsnNode instruction) {
    if (instruction instanceof JumpInsnNode jump) {
      return jump(jump);
    } else if (instruction instanceof FieldInsnNode access) {
      return read(access);
    } else if (instruction instanceof MethodInsnNode call) {
      return call(call);
    }
    switch (instruction.getOpcode()) {
      case NOP -> {}
      case ACONST_NULL -> push(Assumptions.NULL);
      case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
          push(Integer.toString(instruction.getOpcode() - ICONST_0));
      case BIPUSH, SIPUSH -> push(Integer.toString(((IntInsnNode) instruction).operand));
      case POP -> pop();
      case DUP -> push(stack.get(stack.size() - 1));
      case SWAP -> Collections.swap(stack, stack.size() - 1, stack.size() - 2);
      case ALOAD, ILOAD, LLOAD, FLOAD, DLOAD -> {
        int slot = ((VarInsnNode) instruction).var;
        push(locals.getOrDefault(slot, "local" + slot));
      }
      case ASTORE, ISTORE -> store(((VarInsnNode) instruction).var, pop());
      case LDC -> {
        return load(((LdcInsnNode) instruction).cst);
      }
      case INSTANCEOF -> push(facts.isInstance(pop(), typeOf(instruction)));
      case CHECKCAST -> {
        return cast(pop(), typeOf(instruction));
      }
      case RETURN, IRETURN, LRETURN, FRETURN, DRETURN, ARETURN -> {
        return RunState.RETURNED;
      }
      default -> {
        return RunState.STUCK;
      }
    }
    return RunState.RUNNING;
  }

  private static String typeOf(AbstractInsnNode instruction) {
    return Assumptions.literal(Type.getObjectType(((TypeInsnNode) instruction).desc));
  }

  private RunState load(Object constant) {
    if (constant instanceof Type type && type.getSort() != Type.METHOD) {
      push(Assumptions.literal(type));
    } else if (constant instanceof String text) {
      push('"' + text + '"');
    } else {
      return RunState.STUCK;
    }
    return RunState.RUNNING;
  }

  private RunState cast(String object, String type) {
    push(object);
    return facts.isNull(object) || facts.isInstance(object, type)
        ? RunState.RUNNING
        : RunState.STUCK;
  }

  private RunState jump(JumpInsnNode jump) {
    int opcode = jump.getOpcode();
    boolean taken;
    switch (opcode) {
      case GOTO -> taken = true;
      case IFNULL, IFNONNULL -> taken = facts.isNull(pop()) == (opcode == IFNULL);
      case IFEQ, IFNE -> taken = facts.isZero(pop()) == (opcode == IFEQ);
      case IF_ACMPEQ, IF_ACMPNE -> taken = facts.areSame(pop(), pop()) == (opcode == IF_ACMPEQ);
      default -> {
        return RunState.STUCK;
      }
    }
    if (taken) {
      moveTo(jump.label);
    }
    return RunState.RUNNING;
  }

  /** Only a final field reads the same twice, and another class's static may initialise it. */
  private RunState read(FieldInsnNode access) {
    boolean isStatic = access.getOpcode() == GETSTATIC;
    if (!isStatic && access.getOpcode() != GETFIELD) {
      return RunState.STUCK;
    }
    Member<FieldNode> field = edit.classes().resolveTrusted(access);
    if (field == null || !field.is(ACC_FINAL) || (isStatic && !isInitialised(field.owner().name))) {
      return RunState.STUCK;
    }
    String object = isStatic ? Assumptions.THIS : pop();
    push("field(" + object + ") " + field.owner().name + "." + access.name + ":" + access.desc);
    return facts.isNull(object) ? RunState.MET_NULL : RunState.RUNNING;
  }

  /** A read on the way to the test happens in any case, so that later ones initialise nothing. */
  private boolean isInitialised(String name) {
    if (isBeforeTest && !name.startsWith("java/")) {
      initialised.add(name);
    }
    return name.equals(edit.node().name) || initialised.contains(name);
  }

  private RunState call(MethodInsnNode call) {
    boolean isStatic = call.getOpcode() == INVOKESTATIC;
    String[] values = new String[Type.getArgumentCount(call.desc) + (isStatic ? 0 : 1)];
    for (int i = values.length - 1; i >= 0; i--) {
      values[i] = pop();
    }
    if (!isStatic && facts.isNull(values[0])) {
      return RunState.MET_NULL;
    }
    if (Code.isGetClass(call)) {
      push(Assumptions.classOf(values[0]));
    } else if (Code.calls(call, "java/lang/Class", "isInstance")) {
      push(facts.isInstance(values[1], values[0]));
    } else if (Code.calls(call, "java/lang/Class", "cast")) {
      return cast(values[1], values[0]);
    } else if (Code.calls(call, "java/lang/Class", "isAssignableFrom")
        && Assumptions.isClassOfAnObject(values[1])) {
      push(facts.isInstance(Assumptions.objectOf(values[1]), values[0]));
    } else if (Code.isNullCheck(call)) {
      if (!call.desc.endsWith(")V")) {
        push(values[0]);
      }
      return facts.isNull(values[0]) ? RunState.MET_NULL : RunState.RUNNING;
    } else if (call.owner.contains(Companion.MARKER)
        && call.name.startsWith(ClassTestRewriter.IS_INSTANCE)) {
      push(facts.isInstance(values[0], values[1]));
    } else if ((ClassComparison.isEquals(call) || ClassComparison.isNullSafeEquals(call))
        && Assumptions.isClass(values[0])) {
      push(facts.areSame(values[0], values[1]));
    } else {
      return enter(call, values);
    }
    return RunState.RUNNING;
  }

  private RunState enter(MethodInsnNode call, String[] values) {
    Member<MethodNode> callee = edit.classes().resolveOwn(call);
    if (callee == null
        || callee.is(ACC_STATIC) != (call.getOpcode() == INVOKESTATIC)
        || depth == CALL_DEPTH
        || callee.is(ACC_SYNCHRONIZED)
        || callee.canBeOverridden()) {
      return RunState.STUCK;
    }
    SymbolicRun inner =
        new SymbolicRun(edit, facts, Code.at(callee.node().instructions.getFirst()), depth + 1);
    inner.initialised = initialised;
    inner.isBeforeTest = isBeforeTest;
    Type[] types = Code.parametersOf(call.owner, callee.node());
    for (int i = 0, slot = 0; i < values.length; slot += types[i++].getSize()) {
      inner.store(slot, values[i]);
    }
    for (int steps = 0; steps < CALL_STEPS && inner.state == RunState.RUNNING; steps++) {
      inner.step();
    }
    if (inner.state != RunState.RETURNED) {
      return RunState.STUCK;
    }
    if (Type.getReturnType(call.desc).getSort() != Type.VOID) {
      push(inner.pop());
    }
    return RunState.RUNNING;
  }
}
