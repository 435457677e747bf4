package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LDC;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.analysis.Jumps;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * {@code o.getClass()} compared with a class, in either order, with both values made on the spot.
 *
 * @param getClassCall the call on {@code o}
 * @param expected the last instruction of the other operand
 * @param literal the internal name of that class, if the bytecode fixes it
 */
record ClassTest(
    ClassComparison comparison,
    AbstractInsnNode getClassCall,
    AbstractInsnNode expected,
    boolean expectedIsFirst,
    @Nullable String literal) {

  /** The test whose comparison starts at an instruction, or null. */
  static @Nullable ClassTest at(MethodNode method, AbstractInsnNode instruction) {
    ClassComparison comparison = ClassComparison.at(instruction);
    if (comparison == null) {
      return null;
    }
    AbstractInsnNode second = Code.previous(instruction);
    AbstractInsnNode first = second;
    while (mapsOneValue(first)) {
      first = Code.previous(first);
    }
    if (first.getOpcode() != ALOAD && first.getOpcode() != LDC && first.getOpcode() != GETSTATIC) {
      return null;
    }
    first = Code.previous(first);
    if (first.getOpcode() < 0 || Code.isGetClass(first) == Code.isGetClass(second)) {
      return null;
    }
    boolean expectedIsFirst = !Code.isGetClass(first);
    AbstractInsnNode expected = expectedIsFirst ? first : second;
    String literal = Code.classLiteral(expected);

    if ((expectedIsFirst && literal == null && comparison.dereferencesFirst())
        // A frame here would list a class where the edit leaves an object.
        || Frames.between(first, instruction)
        || !new Jumps(method).hasOneEntry(first, comparison.last())) {
      return null;
    }
    return new ClassTest(
        comparison, expectedIsFirst ? second : first, expected, expectedIsFirst, literal);
  }

  private static boolean mapsOneValue(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc) == (call.getOpcode() == INVOKESTATIC ? 1 : 0)
          && Type.getReturnType(call.desc).getSort() != Type.VOID;
    }
    return instruction.getOpcode() == GETFIELD || instruction.getOpcode() == CHECKCAST;
  }

  /** The field that holds the class, as {@code pkg.Type.name}, or null. */
  @Nullable String field() {
    return expected instanceof FieldInsnNode read
        ? read.owner.replace('/', '.') + "." + read.name
        : null;
  }

  /** Whether the verifier surely sees the other operand as a class. A local may be an object. */
  boolean isTypedAsClass() {
    return literal != null
        || expected.getOpcode() == GETFIELD
        || expected.getOpcode() == GETSTATIC
        || (expected instanceof MethodInsnNode call && call.desc.endsWith(")Ljava/lang/Class;"));
  }

  /** A name for the instance field or getter that the class comes from, or null. */
  @Nullable String instanceField() {
    if (expected instanceof MethodInsnNode getter) {
      return getter.owner + "." + getter.name;
    }
    return expected.getOpcode() == GETFIELD ? field() : null;
  }

  /** The other operand as source text. */
  String expectedText() {
    if (literal != null) {
      return Code.simpleName(literal) + ".class";
    } else if (expected instanceof MethodInsnNode getter) {
      return getter.name + "()";
    }
    return expected instanceof FieldInsnNode read ? read.name : "type";
  }
}
