package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.analysis.Jumps;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Initialisers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Moves each {@code throw new X(...)} of a method into a method of its own, if that makes the rest
 * small enough for C1 to inline. The new method takes the same parameters in the same slots, and
 * keeps the line numbers.
 */
final class ThrowPeeling {
  /** HotSpot's {@code C1MaxInlineSize} and {@code MaxInlineSize}. */
  private static final int INLINE_LIMIT = 35;

  /**
   * The code from a {@code new} up to its {@code athrow}, the type that the verifier sees there,
   * and how many parameters it needs.
   */
  private record Throw(TypeInsnNode first, AbstractInsnNode athrow, String type, int parameters) {}

  private final ClassEdit edit;
  private final MethodNode method;
  private final Type[] parameters;

  ThrowPeeling(ClassEdit edit, MethodNode method) {
    this.edit = edit;
    this.method = method;
    this.parameters = Code.parametersOf(edit.node().name, method);
  }

  void peelIfThatInlines() {
    InsnList code = method.instructions;
    int size = Code.size(code.getFirst(), code.getLast());
    if (size <= INLINE_LIMIT
        || !edit.mayAddMembers()
        || method.name.startsWith("<")
        || !method.tryCatchBlocks.isEmpty()) {
      return;
    }
    List<Throw> worthwhile = new ArrayList<>();
    for (Throw found : findThrows()) {
      InsnList call = callOf(found, "");
      int saved =
          Code.size(found.first, found.athrow) - 1 - Code.size(call.getFirst(), call.getLast());
      if (saved > 0) {
        worthwhile.add(found);
        size -= saved;
      }
    }
    if (size <= INLINE_LIMIT && Initialisers.haveRunBefore(method, edit.node(), edit.classes())) {
      for (Throw found : worthwhile) {
        peel(found);
      }
      edit.changed(method);
    }
  }

  private List<Throw> findThrows() {
    List<Throw> found = new ArrayList<>();
    Flow flow = edit.flow(method);
    Jumps jumps = new Jumps(method);
    for (AbstractInsnNode last : method.instructions) {
      if (flow != null
          && last.getOpcode() == ATHROW
          && flow.source(last, 0) instanceof TypeInsnNode first
          && first.getOpcode() == NEW
          && flow.stackSize(first) == 0
          && indexOf(first) < indexOf(last)
          && jumps.hasOneEntry(first, last)) {
        int needed = parametersNeeded(first, last);
        String type = thrownType(first, last);
        if (needed >= 0 && type != null) {
          found.add(new Throw(first, last, type, needed));
        }
      }
    }
    return found;
  }

  /** Null if a frame may have widened it. Old Kotlin casts every exception to {@code Throwable}. */
  private static @Nullable String thrownType(TypeInsnNode allocation, AbstractInsnNode athrow) {
    AbstractInsnNode last = Code.previous(athrow);
    if (Frames.between(last, athrow)) {
      return null;
    } else if (last.getOpcode() == CHECKCAST) {
      return ((TypeInsnNode) last).desc;
    }
    return Code.calls(last, allocation.desc, "<init>") ? allocation.desc : null;
  }

  /** How many of the first parameters the code reads, or -1 if it cannot stand on its own. */
  private int parametersNeeded(AbstractInsnNode first, AbstractInsnNode last) {
    int needed = 0;
    for (AbstractInsnNode node = first; !Code.same(node, last); node = node.getNext()) {
      int opcode = node.getOpcode();
      if (opcode >= ILOAD && opcode <= ALOAD) {
        int index = unassignedParameterAt(((VarInsnNode) node).var);
        if (index < 0) {
          return -1;
        }
        needed = Math.max(needed, index + 1);
      } else if (node instanceof VarInsnNode
          || opcode == IINC
          || opcode == ATHROW
          || opcode == JSR
          || (opcode >= IRETURN && opcode <= RETURN)) {
        return -1;
      }
      for (LabelNode target : Jumps.targetsOf(node)) {
        if (indexOf(target) < indexOf(first) || indexOf(target) > indexOf(last)) {
          return -1;
        }
      }
    }
    return needed;
  }

  private int unassignedParameterAt(int wanted) {
    for (int i = 0, slot = 0; i < parameters.length; slot += parameters[i++].getSize()) {
      if (slot == wanted && !Code.assigns(method, slot)) {
        return i;
      }
    }
    return -1;
  }

  /** No descriptor can name a hidden class, so the receiver is passed as an object. */
  private String descriptorOf(Throw found) {
    Type[] types = Arrays.copyOf(parameters, found.parameters);
    if (passesReceiver(found)) {
      types[0] = Type.getObjectType(Code.OBJECT);
    }
    return Type.getMethodDescriptor(Type.getObjectType(found.type), types);
  }

  private boolean passesReceiver(Throw found) {
    return found.parameters > 0 && !Code.has(method.access, ACC_STATIC);
  }

  /** Passes zero for a parameter that the moved code does not read: its slot may hold anything. */
  private InsnList callOf(Throw found, String name) {
    InsnList call = new InsnList();
    for (int i = 0, slot = 0; i < found.parameters; slot += parameters[i++].getSize()) {
      call.add(
          isRead(found, slot)
              ? new VarInsnNode(parameters[i].getOpcode(ILOAD), slot)
              : new InsnNode(Code.zeroOf(parameters[i])));
    }
    call.add(
        new MethodInsnNode(
            INVOKESTATIC, edit.node().name, name, descriptorOf(found), edit.isInterface()));
    return call;
  }

  private static boolean isRead(Throw found, int slot) {
    for (AbstractInsnNode at = found.first; !Code.same(at, found.athrow); at = at.getNext()) {
      if (at instanceof VarInsnNode load && load.var == slot) {
        return true;
      }
    }
    return false;
  }

  private void peel(Throw found) {
    MethodNode peeled = edit.addMethod(method.name + "$failure", descriptorOf(found));
    InsnList call = callOf(found, peeled.name);
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    if (passesReceiver(found)) {
      peeled.visitVarInsn(ALOAD, 0);
      peeled.visitTypeInsn(CHECKCAST, edit.node().name);
      peeled.visitVarInsn(ASTORE, 0);
    }
    peeled.instructions.add(start);
    addLine(peeled.instructions, start, ClassEdit.lineOf(found.first));
    // The stack trace is taken in the constructor, so the call stands on the constructor's line.
    LabelNode callSite = new LabelNode();
    method.instructions.insertBefore(found.athrow, callSite);
    AbstractInsnNode constructor = Code.previous(found.athrow);
    while (constructor.getOpcode() == CHECKCAST) {
      constructor = Code.previous(constructor);
    }
    int line = ClassEdit.lineOf(constructor);
    move(found, callSite, peeled, start);
    if (line > 0) {
      call.insert(new LineNumberNode(line, callSite));
      removeLineBefore(callSite);
    }
    method.instructions.insert(callSite, call);
    peeled.instructions.add(new InsnNode(ARETURN));
    peeled.instructions.add(end);
    nameParameters(peeled, start, end);
    int slots = (Type.getArgumentsAndReturnSizes(peeled.desc) >> 2) - 1;
    peeled.visitMaxs(method.maxStack, slots);
    method.maxStack = Math.max(method.maxStack, slots);
  }

  /** The original labels stay behind, since the ranges of local variables may refer to them. */
  private void move(Throw found, LabelNode until, MethodNode peeled, LabelNode start) {
    Map<LabelNode, LabelNode> labels = new HashMap<>();
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LabelNode label) {
        // Frames name the uninitialised exception by a label just before its "new".
        labels.put(label, indexOf(label) < indexOf(found.first) ? start : new LabelNode());
      }
    }
    for (AbstractInsnNode node = found.first; !Code.same(node, until); ) {
      AbstractInsnNode next = node.getNext();
      AbstractInsnNode copy = node.clone(labels);
      if (copy instanceof FrameNode frame) {
        Type[] locals = Arrays.copyOf(parameters, found.parameters);
        frame.local =
            Arrays.asList(Frames.onEntry(Type.getMethodDescriptor(Type.VOID_TYPE, locals)));
      }
      peeled.instructions.add(copy);
      if (!(node instanceof LabelNode)) {
        method.instructions.remove(node);
      }
      node = next;
    }
  }

  private static void addLine(InsnList code, LabelNode label, int line) {
    if (line > 0) {
      code.add(new LineNumberNode(line, label));
    }
  }

  /** Of two line numbers for one offset, HotSpot would take the first. */
  private void removeLineBefore(LabelNode label) {
    for (AbstractInsnNode at = label; at != null && at.getOpcode() < 0; at = at.getPrevious()) {
      if (at instanceof LineNumberNode) {
        method.instructions.remove(at);
        return;
      }
    }
  }

  /** The message of a {@code NullPointerException} quotes these names. */
  private void nameParameters(MethodNode peeled, LabelNode start, LabelNode end) {
    Map<Integer, String> names = new HashMap<>();
    if (!Code.has(method.access, ACC_STATIC)) {
      names.put(0, "this");
    }
    if (method.localVariables != null) {
      for (LocalVariableNode variable : method.localVariables) {
        names.putIfAbsent(variable.index, variable.name);
      }
    }
    Type[] types = Type.getArgumentTypes(peeled.desc);
    for (int i = 0, slot = 0; i < types.length; slot += types[i++].getSize()) {
      String name = names.get(slot);
      if (name != null) {
        peeled.localVariables.add(
            new LocalVariableNode(name, types[i].getDescriptor(), null, start, end, slot));
      }
    }
  }

  private int indexOf(AbstractInsnNode node) {
    return method.instructions.indexOf(node);
  }
}
