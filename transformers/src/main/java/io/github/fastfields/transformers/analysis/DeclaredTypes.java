package io.github.fastfields.transformers.analysis;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The types that a method's references are declared with, by the instructions that make them. */
public record DeclaredTypes(String owner, MethodNode method, Flow flow) {
  /** The element types of {@code newarray}, from {@code T_BOOLEAN} on. */
  private static final String NEW_ARRAY_TYPES = "ZCFDBSIJ";

  /** How many array reads in a row are followed, as in {@code table[i][j]}. */
  private static final int DIMENSION_LIMIT = 3;

  private static final Type OBJECT = Type.getObjectType("java/lang/Object");

  /** Every type that a reference operand may have. Empty if it is always null. */
  public Set<Type> of(AbstractInsnNode at, int operand) {
    return of(at, operand, DIMENSION_LIMIT);
  }

  private Set<Type> of(AbstractInsnNode at, int operand, int dimensions) {
    Set<Type> types = new HashSet<>();
    for (AbstractInsnNode source : flow.sourcesAndCasts(at, operand)) {
      if (source.getOpcode() == Opcodes.AALOAD && dimensions > 0) {
        for (Type array : of(source, 0, dimensions - 1)) {
          types.add(array.getSort() == Type.ARRAY ? elementOf(array) : OBJECT);
        }
      } else if (source.getOpcode() != Opcodes.ACONST_NULL) {
        types.add(madeBy(source));
      }
    }
    return types;
  }

  /** The type of a reference operand, or null if paths disagree. A cast to Object is ignored. */
  public @Nullable Type only(AbstractInsnNode at, int operand) {
    Set<AbstractInsnNode> sources = flow.sourcesAndCasts(at, operand);
    Set<Type> types = of(at, operand);
    if (sources.size() == 1
        && types.contains(OBJECT)
        && sources.iterator().next().getOpcode() == Opcodes.CHECKCAST) {
      types = of(sources.iterator().next(), 0);
    }
    return types.size() == 1 ? types.iterator().next() : null;
  }

  /** The type of an array's elements, which may be arrays again. */
  public static Type elementOf(Type array) {
    return Type.getType(array.getDescriptor().substring(1));
  }

  /** The type that a source of a reference declares. */
  public Type madeBy(AbstractInsnNode source) {
    if (source instanceof VarInsnNode) {
      return Code.parametersOf(owner, method)[flow.parameters().indexOf(source)];
    } else if (source instanceof FieldInsnNode read) {
      return Type.getType(read.desc);
    } else if (source instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (source instanceof TypeInsnNode named) {
      Type type = Type.getObjectType(named.desc);
      return named.getOpcode() == Opcodes.ANEWARRAY
          ? Type.getType("[" + type.getDescriptor())
          : type;
    }
    return switch (source.getOpcode()) {
      case Opcodes.NEWARRAY ->
          Type.getType(
              "[" + NEW_ARRAY_TYPES.charAt(((IntInsnNode) source).operand - Opcodes.T_BOOLEAN));
      case Opcodes.MULTIANEWARRAY -> Type.getType(((MultiANewArrayInsnNode) source).desc);
      case Opcodes.INVOKEDYNAMIC -> Type.getReturnType(((InvokeDynamicInsnNode) source).desc);
      case Opcodes.LDC -> ofConstant(((LdcInsnNode) source).cst);
      default -> OBJECT;
    };
  }

  private static Type ofConstant(Object constant) {
    if (constant instanceof Type type && type.getSort() != Type.METHOD) {
      return Type.getType(Class.class);
    }
    return constant instanceof String ? Type.getType(String.class) : OBJECT;
  }
}
