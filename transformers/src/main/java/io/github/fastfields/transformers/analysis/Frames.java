package io.github.fastfields.transformers.analysis;

import static org.objectweb.asm.Opcodes.F_NEW;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;

/** Reads and describes expanded stack map frames. */
public final class Frames {
  private Frames() {}

  /** Whether a frame stands between two nodes, of which {@code from} comes first. */
  public static boolean between(AbstractInsnNode from, AbstractInsnNode to) {
    for (AbstractInsnNode node = from; !Code.same(node, to); node = node.getNext()) {
      if (node instanceof FrameNode) {
        return true;
      }
    }
    return false;
  }

  /** How many locals one entry of a frame covers. */
  public static int slotsOf(Object type) {
    return Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
  }

  /** The entry that starts at a local, or {@code TOP} if none does. */
  public static Object typeOfLocal(FrameNode frame, int slot) {
    int at = 0;
    for (Object type : frame.local) {
      if (at == slot) {
        return type;
      }
      at += slotsOf(type);
    }
    return Opcodes.TOP;
  }

  public static FrameNode of(List<?> locals, Object... stack) {
    return new FrameNode(F_NEW, locals.size(), locals.toArray(), stack.length, stack);
  }

  /** A frame's locals, and one more in a slot past them. */
  public static List<Object> localsWith(FrameNode frame, int slot, Object type) {
    List<Object> locals = new ArrayList<>(frame.local);
    int slots = 0;
    for (Object local : locals) {
      slots += slotsOf(local);
    }
    locals.addAll(Collections.nCopies(slot - slots, Opcodes.TOP));
    locals.add(type);
    return locals;
  }

  /** Places a label in a static method whose locals are still its parameters. */
  public static void target(MethodVisitor code, Label label, String descriptor, Object... stack) {
    Object[] locals = onEntry(descriptor);
    code.visitLabel(label);
    code.visitFrame(F_NEW, locals.length, locals, stack.length, stack);
  }

  /** The locals of a static method on entry, as a stack map frame lists them. */
  public static Object[] onEntry(String descriptor) {
    Type[] types = Type.getArgumentTypes(descriptor);
    Object[] locals = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      locals[i] =
          switch (types[i].getSort()) {
            case Type.OBJECT, Type.ARRAY -> types[i].getInternalName();
            case Type.LONG -> Opcodes.LONG;
            case Type.DOUBLE -> Opcodes.DOUBLE;
            case Type.FLOAT -> Opcodes.FLOAT;
            default -> Opcodes.INTEGER;
          };
    }
    return locals;
  }
}
