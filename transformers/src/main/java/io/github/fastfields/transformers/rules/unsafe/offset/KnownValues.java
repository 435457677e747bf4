package io.github.fastfields.transformers.rules.unsafe.offset;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DCONST_1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Origins;
import io.github.fastfields.transformers.rules.unsafe.offset.Known.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Guesses which class, name, field or offset a value is, by following it back through static final
 * fields and helper methods. It is only a guess: overriding is ignored, as are the numbers and
 * nulls that libraries store to mean "not available".
 */
public final class KnownValues {
  private static final int DEPTH_LIMIT = 24;

  /** Bounds the work for one question, whatever the shape of the helpers. */
  private static final int STEP_LIMIT = 400;

  /** A method being followed, and the call that led into it, if any. */
  private record Scope(
      ClassNode owner, MethodNode method, @Nullable Scope caller, @Nullable MethodInsnNode call) {}

  /** The operand of an instruction, {@code depth} places under the top of the stack. */
  private record Operand(Scope scope, AbstractInsnNode at, int depth) {}

  private final Classes classes;
  private final Map<MethodNode, Origins> origins = new HashMap<>();
  private final Map<FieldNode, @Nullable Known> constants = new HashMap<>();
  private int depth;
  private int steps;

  public KnownValues(Classes classes) {
    this.classes = classes;
  }

  public Origins originsIn(ClassNode owner, MethodNode method) {
    Origins found = origins.get(method);
    if (found == null) {
      found = new Origins(owner.name, method);
      origins.put(method, found);
    }
    return found;
  }

  /** The value {@code under} places under the top of the stack before {@code at}, or null. */
  public @Nullable Known of(ClassNode owner, MethodNode method, AbstractInsnNode at, int under) {
    steps = 0;
    return operand(new Scope(owner, method, null, null), at, under);
  }

  private @Nullable Known operand(Scope scope, AbstractInsnNode at, int under) {
    return agreed(List.of(new Operand(scope, at, under)));
  }

  private @Nullable Known agreed(List<Operand> operands) {
    Known agreed = null;
    for (Operand operand : operands) {
      Scope scope = operand.scope();
      Origins flow = originsIn(scope.owner(), scope.method());
      for (AbstractInsnNode origin : flow.of(operand.at(), operand.depth())) {
        if (isPlaceholder(origin)) {
          continue;
        }
        Known value = madeBy(scope, origin);
        if (value == null || (agreed != null && !agreed.isSameAs(value))) {
          return null;
        }
        agreed = value;
      }
    }
    return agreed;
  }

  private static boolean isPlaceholder(AbstractInsnNode origin) {
    return (origin.getOpcode() >= ACONST_NULL && origin.getOpcode() <= DCONST_1)
        || (origin instanceof LdcInsnNode constant && constant.cst instanceof Long);
  }

  private @Nullable Known madeBy(Scope scope, AbstractInsnNode origin) {
    if (depth >= DEPTH_LIMIT || ++steps > STEP_LIMIT) {
      return null;
    }
    depth++;
    try {
      if (origin instanceof LdcInsnNode constant) {
        return literal(constant.cst);
      } else if (origin instanceof VarInsnNode parameter) {
        return argument(scope, parameter.var);
      } else if (origin instanceof MethodInsnNode call) {
        return resultOf(scope, call);
      } else if (origin instanceof FieldInsnNode read && read.getOpcode() == GETSTATIC) {
        return constant(read);
      }
      boolean converts = origin.getOpcode() == I2L || origin.getOpcode() == L2I;
      return converts ? operand(scope, origin, 0) : null;
    } finally {
      depth--;
    }
  }

  private static @Nullable Known literal(Object constant) {
    if (constant instanceof Type type && type.getSort() == Type.OBJECT) {
      return new Known(Kind.CLASS, type.getInternalName(), "");
    }
    return constant instanceof String text ? new Known(Kind.STRING, "", text) : null;
  }

  private @Nullable Known argument(Scope scope, int slot) {
    Scope caller = scope.caller();
    MethodInsnNode call = scope.call();
    if (caller == null || call == null) {
      return null;
    }
    Type[] parameters = Type.getArgumentTypes(call.desc);
    int next = call.getOpcode() == INVOKESTATIC ? 0 : 1;
    for (int i = 0; i < parameters.length; next += parameters[i++].getSize()) {
      if (next == slot) {
        return operand(caller, call, parameters.length - 1 - i);
      }
    }
    return null;
  }

  private @Nullable Known constant(FieldInsnNode read) {
    ClassNode holder = classes.declarerOfField(read.owner, read.name, read.desc);
    FieldNode field = holder == null ? null : Classes.field(holder, read.name, read.desc);
    if (holder == null || field == null || (field.access & ACC_FINAL) == 0) {
      return null;
    }
    if (!constants.containsKey(field)) {
      constants.put(field, null);
      constants.put(field, field.value == null ? assigned(holder, field) : literal(field.value));
    }
    return constants.get(field);
  }

  private @Nullable Known assigned(ClassNode holder, FieldNode field) {
    MethodNode initializer = Classes.method(holder, "<clinit>", "()V");
    if (initializer == null) {
      return null;
    }
    Scope scope = new Scope(holder, initializer, null, null);
    List<Operand> stored = new ArrayList<>();
    for (AbstractInsnNode at : initializer.instructions) {
      if (at.getOpcode() == PUTSTATIC
          && at instanceof FieldInsnNode write
          && write.name.equals(field.name)
          && write.owner.equals(holder.name)) {
        stored.add(new Operand(scope, at, 0));
      }
    }
    return agreed(stored);
  }

  private @Nullable Known resultOf(Scope scope, MethodInsnNode call) {
    if (call.name.equals("objectFieldOffset") && call.owner.equals("sun/misc/Unsafe")) {
      Known field = operand(scope, call, 0);
      return field == null ? null : new Known(Kind.OFFSET, field.type(), field.text());
    }
    if (call.owner.equals("java/lang/Class")) {
      return reflected(scope, call);
    }
    boolean isHelper = !call.owner.startsWith("java/") && !call.owner.startsWith("sun/");
    return isHelper ? returnedBy(scope, call) : null;
  }

  private @Nullable Known reflected(Scope scope, MethodInsnNode call) {
    if (call.name.equals("getDeclaredField") || call.name.equals("getField")) {
      Known type = operand(scope, call, 1);
      Known name = operand(scope, call, 0);
      return type == null || name == null ? null : new Known(Kind.FIELD, type.type(), name.text());
    }
    if (call.name.equals("forName") && call.desc.startsWith("(Ljava/lang/String;")) {
      Known name = operand(scope, call, Type.getArgumentCount(call.desc) - 1);
      return name == null ? null : new Known(Kind.CLASS, name.text().replace('.', '/'), "");
    }
    return null;
  }

  private @Nullable Known returnedBy(Scope caller, MethodInsnNode call) {
    ClassNode owner = classes.declarerOfMethod(call.owner, call.name, call.desc);
    MethodNode helper = owner == null ? null : Classes.method(owner, call.name, call.desc);
    if (owner == null || helper == null) {
      return null;
    }
    Scope scope = new Scope(owner, helper, caller, call);
    List<Operand> returned = new ArrayList<>();
    for (AbstractInsnNode at : helper.instructions) {
      if (at.getOpcode() >= IRETURN && at.getOpcode() <= ARETURN) {
        returned.add(new Operand(scope, at, 0));
      }
    }
    return agreed(returned);
  }
}
