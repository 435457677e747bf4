package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Reads the field comparisons at the end of an {@code equals}, whether they are joined by {@code
 * &&} or each returns false on its own.
 */
final class ChainFinder {
  private static final Set<String> BOXES =
      Set.of("Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double");
  private static final Set<String> BITS =
      Set.of("floatToIntBits", "floatToRawIntBits", "doubleToLongBits", "doubleToRawLongBits");

  /** A field of the object in a local, perhaps passed through a method of its box class. */
  private record Read(
      int local, @Nullable String cast, String owner, FieldNode field, String conversion) {}

  private final ClassEdit edit;
  private final MethodNode method;
  private AbstractInsnNode at;
  private boolean throughOpenGetters;

  ChainFinder(ClassEdit edit, MethodNode method) {
    this.edit = edit;
    this.method = method;
    this.at = Code.at(method.instructions.getFirst());
  }

  /** The chain must start at the method's first read of a field, so that it has no other. */
  @Nullable ComparisonChain find() {
    while (at.getOpcode() >= 0 && at.getOpcode() != GETFIELD && !isGetter(at)) {
      at = Code.next(at);
    }
    at = Code.previous(at);
    at = at.getOpcode() == CHECKCAST ? Code.previous(at) : at;
    AbstractInsnNode start = at;
    List<FieldComparison> fields = new ArrayList<>();
    Read other = null;
    // A chain that runs in a circle is cut off by this bound.
    while (!returns(at, ICONST_1) && fields.size() < method.instructions.size()) {
      Read left = read();
      Read right = left == null ? null : read();
      if (left == null || right == null || (left.local == 0) == (right.local == 0)) {
        return null;
      }
      Read theirs = left.local == 0 ? right : left;
      other = other == null ? theirs : other;
      FieldComparison test = compare(left, right, theirs);
      if (test == null
          || theirs.local != other.local
          || !Objects.equals(theirs.cast, other.cast)
          || (left.local == 0 ? left : right).cast != null) {
        return null;
      }
      fields.add(test);
    }
    if (other == null || !returns(at, ICONST_1) || (throughOpenGetters && !canGuard(other))) {
      return null;
    }
    return new ComparisonChain(start, fields, other.local, other.cast, throughOpenGetters);
  }

  /** The guard adds a frame, so the locals must be known: this, the argument, and its cast copy. */
  private boolean canGuard(Read other) {
    // A class literal needs Java 5 bytecode.
    return edit.majorVersion() >= Opcodes.V1_5
        && other.local == 2
        && other.cast == null
        && method.maxLocals == 3
        && !Code.assigns(method, 1);
  }

  private static boolean isGetter(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.getOpcode() != INVOKESTATIC
        && call.desc.startsWith("()")
        && !Code.isGetClass(call);
  }

  private @Nullable Read read() {
    if (at.getOpcode() != ALOAD) {
      return null;
    }
    int local = ((VarInsnNode) take()).var;
    String cast = at.getOpcode() == CHECKCAST ? ((TypeInsnNode) take()).desc : null;
    AbstractInsnNode access = isGetter(at) ? bodyOf((MethodInsnNode) take()) : take();
    if (access == null || access.getOpcode() != GETFIELD) {
      return null;
    }
    FieldInsnNode read = (FieldInsnNode) access;
    // Another class's field may be volatile in the version that loads.
    Member<FieldNode> field = edit.classes().resolveTrusted(read);
    if (field == null || read.desc.length() > 1 || !read.owner.equals(edit.node().name)) {
      return null;
    }
    String name = nameInBox(at, "(" + read.desc + ")");
    boolean converts = name.equals("valueOf") || BITS.contains(name);
    if (converts) {
      take();
    }
    return new Read(local, cast, read.owner, field.node(), converts ? name : "");
  }

  /** The one read that a getter of this class consists of, or null. */
  private @Nullable AbstractInsnNode bodyOf(MethodInsnNode call) {
    Member<MethodNode> getter = edit.classes().resolveOwn(call);
    if (getter == null || getter.is(ACC_SYNCHRONIZED)) {
      return null;
    }
    AbstractInsnNode first = Code.at(getter.node().instructions.getFirst());
    int last = Code.next(Code.next(first)).getOpcode();
    throughOpenGetters |= getter.canBeOverridden();
    return Code.isLocal(first, ALOAD, 0)
            && Code.next(first) instanceof FieldInsnNode read
            && call.desc.equals("()" + read.desc)
            && last >= IRETURN
            && last <= DRETURN
        ? read
        : null;
  }

  /** The name of the static method of a box class that is called, if it starts as given. */
  private static String nameInBox(AbstractInsnNode instruction, String descriptorStart) {
    return instruction instanceof MethodInsnNode call
            && call.getOpcode() == INVOKESTATIC
            && call.owner.equals("java/lang/" + Code.simpleName(call.owner))
            && BOXES.contains(Code.simpleName(call.owner))
            && call.desc.startsWith(descriptorStart)
        ? call.name
        : "";
  }

  /** Reads the comparison and its jump, and moves on to where equal values lead. */
  private @Nullable FieldComparison compare(Read left, Read right, Read theirs) {
    if (!Code.same(left.field, right.field) || !left.conversion.equals(right.conversion)) {
      return null;
    }
    FieldNode field = theirs.field;
    boolean isBoxed = left.conversion.equals("valueOf");
    String bits = BITS.contains(left.conversion) ? left.conversion : null;
    FieldComparison test = new FieldComparison(theirs.owner, field, bits);
    int ifEqual = IFEQ;
    int ifDifferent = IFNE;
    if (isBoxed) {
      if (!Code.calls(take(), "java/util/Objects", "equals")) {
        return null;
      }
      test = FieldComparison.byValue(theirs.owner, field);
      ifEqual = IFNE;
      ifDifferent = IFEQ;
    } else if (bits == null && nameInBox(at, "(" + field.desc + field.desc).equals("compare")) {
      take();
      test = FieldComparison.byValue(theirs.owner, field);
    } else if (at.getOpcode() >= LCMP && at.getOpcode() <= DCMPG) {
      take();
    } else {
      ifEqual = IF_ICMPEQ;
      ifDifferent = IF_ICMPNE;
    }
    if (at.getOpcode() != ifEqual && at.getOpcode() != ifDifferent) {
      return null;
    }
    JumpInsnNode jump = (JumpInsnNode) take();
    boolean jumpsWhenEqual = jump.getOpcode() == ifEqual;
    AbstractInsnNode whenDifferent = pastBoolean(jumpsWhenEqual ? at : jump.label);
    at = pastBoolean(jumpsWhenEqual ? jump.label : at);
    return returns(whenDifferent, ICONST_0) ? test : null;
  }

  /** Where control goes from a node. Kotlin makes a boolean of some tests, and jumps on that. */
  private static AbstractInsnNode pastBoolean(AbstractInsnNode node) {
    AbstractInsnNode first = Code.destination(node);
    int opcode = first.getOpcode();
    if ((opcode != ICONST_0 && opcode != ICONST_1)
        || !(Code.destination(Code.next(first)) instanceof JumpInsnNode jump)
        || (jump.getOpcode() != IFEQ && jump.getOpcode() != IFNE)) {
      return first;
    }
    boolean taken = (opcode == ICONST_0) == (jump.getOpcode() == IFEQ);
    return Code.destination(taken ? jump.label : Code.next(jump));
  }

  private static boolean returns(AbstractInsnNode node, int constant) {
    AbstractInsnNode first = Code.destination(node);
    return first.getOpcode() == constant
        && Code.destination(Code.next(first)).getOpcode() == IRETURN;
  }

  private AbstractInsnNode take() {
    AbstractInsnNode taken = at;
    at = Code.next(taken);
    return taken;
  }
}
