package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.LXOR;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The comparison of one primitive field in two objects.
 *
 * @param owner the class that the code names the field on
 * @param bits for a float or double that is compared by its bits, the method of {@code Float} or
 *     {@code Double} that gives them; null where {@code ==} is used
 */
record FieldComparison(String owner, FieldNode field, @Nullable String bits) {
  /** A test by {@code compare} or the boxes' {@code equals}: all NaNs are one, and -0.0 not 0.0. */
  static FieldComparison byValue(String owner, FieldNode field) {
    String bits =
        switch (field.desc) {
          case "F" -> "floatToIntBits";
          case "D" -> "doubleToLongBits";
          default -> null;
        };
    return new FieldComparison(owner, field, bits);
  }

  boolean isFloating() {
    return field.desc.equals("F") || field.desc.equals("D");
  }

  int bytes() {
    return switch (field.desc) {
      case "Z", "B" -> 1;
      case "C", "S" -> 2;
      case "I", "F" -> 4;
      default -> 8;
    };
  }

  /** Whether {@link #addDifference} leaves a long. */
  boolean isWide() {
    return field.desc.equals("J") || (field.desc.equals("D") && bits != null);
  }

  /** Adds code that leaves zero exactly if the field is equal in this and the local. */
  void addDifference(InsnList code, int other, @Nullable String cast) {
    addRead(code, 0, null);
    addRead(code, other, cast);
    if (isFloating() && bits == null) {
      code.add(new InsnNode(field.desc.equals("F") ? FCMPL : DCMPL));
    } else {
      code.add(new InsnNode(isWide() ? LXOR : IXOR));
    }
  }

  private void addRead(InsnList code, int local, @Nullable String cast) {
    code.add(new VarInsnNode(ALOAD, local));
    if (cast != null) {
      code.add(new TypeInsnNode(CHECKCAST, cast));
    }
    code.add(new FieldInsnNode(GETFIELD, owner, field.name, field.desc));
    if (bits != null) {
      String box = isWide() ? "java/lang/Double" : "java/lang/Float";
      code.add(new MethodInsnNode(INVOKESTATIC, box, bits, isWide() ? "(D)J" : "(F)I", false));
    }
  }
}
