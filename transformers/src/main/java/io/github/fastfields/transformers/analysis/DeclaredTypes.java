package io.github.fastfields.transformers.analysis;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The types that a method's references are declared with where they come from. */
public record DeclaredTypes(String owner, MethodNode method, Origins origins) {
  /** The element types of {@code newarray}, from {@code T_BOOLEAN} on. */
  private static final String NEW_ARRAY_TYPES = "ZCFDBSIJ";

  /** The type of the value {@code depth} places under the top of the stack, if all paths agree. */
  public @Nullable Type of(AbstractInsnNode at, int depth) {
    return agreed(at, depth, true);
  }

  private @Nullable Type agreed(AbstractInsnNode at, int depth, boolean throughArrays) {
    Type agreed = null;
    for (AbstractInsnNode origin : origins.of(at, depth)) {
      if (origin.getOpcode() != Opcodes.ACONST_NULL) {
        Type type =
            origin.getOpcode() == Opcodes.AALOAD && throughArrays
                ? elementOf(agreed(origin, 1, false))
                : madeBy(origin);
        if (type == null || (agreed != null && !agreed.equals(type))) {
          return null;
        }
        agreed = type;
      }
    }
    return agreed;
  }

  private static @Nullable Type elementOf(@Nullable Type array) {
    return array == null || array.getSort() != Type.ARRAY
        ? null
        : Type.getType(array.getDescriptor().substring(1));
  }

  private @Nullable Type madeBy(AbstractInsnNode origin) {
    if (origin instanceof VarInsnNode parameter) {
      return parameterIn(parameter.var);
    } else if (origin instanceof FieldInsnNode read) {
      return Type.getType(read.desc);
    } else if (origin instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (origin instanceof TypeInsnNode made) {
      Type type = Type.getObjectType(made.desc);
      return made.getOpcode() == Opcodes.NEW ? type : Type.getType("[" + type.getDescriptor());
    } else if (origin.getOpcode() == Opcodes.NEWARRAY) {
      int code = ((IntInsnNode) origin).operand - Opcodes.T_BOOLEAN;
      return Type.getType("[" + NEW_ARRAY_TYPES.charAt(code));
    }
    return null;
  }

  private @Nullable Type parameterIn(int slot) {
    int next = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      if (next == slot) {
        return parameter;
      }
      next += parameter.getSize();
    }
    return slot == 0 ? Type.getObjectType(owner) : null;
  }
}
