package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Initialisers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes {@code newUpdater(Node.class, "state")} or {@code lookup().findVarHandle(...)} run once
 * instead of once per instance. The call stays in its class, whose access it is checked against,
 * and is first made when it was before. One that throws is made again each time.
 */
final class SharedHandles {
  private static final String HANDLES = "java/lang/invoke/MethodHandles";
  private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
  private static final Reason IDENTITY_VISIBLE =
      new Reason(
          "handle-identity-visible",
          "Code here or in a nested or enclosing class may compare or expose this handle, so each"
              + " instance keeps its own.",
          "Make the field and its getter private, or hold the handle in a static final field.");
  private static final Reason ALREADY_LOADED =
      new Reason(
          "class-already-loaded",
          "Sharing the handle takes a new method, which a loaded class cannot be given.",
          "Start the JVM with the agent instead of attaching it.");

  private static final Reason MAY_WAIT =
      new Reason(
          "initialiser-may-leak",
          "This code may run while another thread initialises the class, and sharing the handle would"
              + " make it wait.",
          "Make the class final, or hold the handle in a static final field.");

  /** A call that makes a handle; calls with equal {@code arguments} make the same one. */
  private record Creation(
      MethodNode method, MethodInsnNode call, String arguments, @Nullable Reason obstacle) {}

  private final ClassEdit edit;
  private final List<Creation> creations = new ArrayList<>();

  SharedHandles(ClassEdit edit) {
    this.edit = edit;
    for (MethodNode method : edit.methods()) {
      if (Code.has(method.access, ACC_STATIC)) {
        continue;
      }
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call) {
          find(method, call);
        }
      }
    }
  }

  private void find(MethodNode method, MethodInsnNode call) {
    HandleType type = HandleType.of(call.desc);
    if (type == null
        || !(Code.calls(call, type.internalName, "newUpdater")
            || Code.calls(call, LOOKUP, "findVarHandle"))) {
      return;
    }
    Flow flow = edit.flow(method);
    String arguments = flow == null ? null : constantArguments(flow, call);
    if (arguments == null || edit.isInterface()) {
      return;
    }
    Reason obstacle = edit.mayAddMembers() ? null : ALREADY_LOADED;
    if (!Initialisers.haveRunBefore(method, edit.node(), edit.classes())) {
      obstacle = MAY_WAIT;
    }
    if (!new IdentityAnalysis(edit.classes(), type).staysHidden(edit.node(), method, call)) {
      obstacle = IDENTITY_VISIBLE;
    }
    if (obstacle == null || method.name.equals("<init>")) {
      creations.add(new Creation(method, call, arguments, obstacle));
    }
  }

  private @Nullable String constantArguments(Flow flow, MethodInsnNode call) {
    List<String> arguments = new ArrayList<>();
    for (int operand = 0; operand < flow.operandCount(call); operand++) {
      AbstractInsnNode source = flow.source(call, operand);
      if (source instanceof LdcInsnNode literal && literal.cst instanceof Type type) {
        arguments.add(type.getClassName() + ".class");
      } else if (source instanceof LdcInsnNode literal && literal.cst instanceof String text) {
        arguments.add('"' + text + '"');
      } else if (Code.calls(source, HANDLES, "lookup")) {
        arguments.add("lookup()");
      } else if (source instanceof MethodInsnNode lookup && movesLookup(lookup)) {
        String moved = constantArguments(flow, lookup);
        if (moved == null) {
          return null;
        }
        arguments.add(lookup.name + "(" + moved + ")");
      } else if (source instanceof FieldInsnNode read && isFixed(read)) {
        arguments.add(read.owner.replace('/', '.') + "." + read.name);
      } else {
        return null;
      }
    }
    return arguments.isEmpty() ? null : String.join(", ", arguments);
  }

  /** These calls stay where they are, so they still throw what they threw. */
  private static boolean movesLookup(MethodInsnNode call) {
    return Code.calls(call, LOOKUP, "in") || Code.calls(call, HANDLES, "privateLookupIn");
  }

  /**
   * Whether this reads one of the class's constants, or {@code int.class}, which is compiled to
   * {@code Integer.TYPE}. Another class's field need not be final in the version that the JVM
   * loads.
   */
  private boolean isFixed(FieldInsnNode read) {
    FieldNode own =
        read.owner.equals(edit.node().name)
            ? Classes.field(edit.node(), read.name, read.desc)
            : null;
    return read.getOpcode() == GETSTATIC
        && (own == null
            ? read.owner.startsWith("java/lang/") && read.name.equals("TYPE")
            : Code.has(own.access, ACC_FINAL));
  }

  void rewrite() {

    Map<String, MethodNode> makers = new HashMap<>();
    for (Creation creation : creations) {
      MethodInsnNode call = creation.call;
      String before = call.name + "(" + creation.arguments + ")";
      String after = "shared != null ? shared : (shared = " + before + ")";
      Decision shared = Decision.direct(call.name, null, before, after);
      edit.report(creation.method, call, shared.unless(creation.obstacle));
      if (creation.obstacle != null) {
        continue;
      }
      String key = call.owner + before;
      MethodNode maker = makers.get(key);
      if (maker == null) {

        maker = addMaker(call);
        makers.put(key, maker);
      }
      creation.method.instructions.set(
          call,
          new MethodInsnNode(
              INVOKESTATIC, edit.node().name, maker.name, maker.desc, edit.isInterface()));
      edit.changed(creation.method);
    }
  }

  /**
   * Adds {@code shared != null ? shared : (shared = newUpdater(...))}. The field is in the class
   * itself, since each hidden copy of a class needs its own. Threads that race may each keep their
   * own handle.
   */
  private MethodNode addMaker(MethodInsnNode call) {
    Type type = Type.getReturnType(call.desc);
    String owner = edit.node().name;
    String field = edit.addField(ACC_VOLATILE, "shared", type.getDescriptor());
    String descriptor =
        call.getOpcode() == INVOKESTATIC ? call.desc : Code.withReceiver(call.owner, call.desc);
    MethodNode code = edit.addMethod(call.name, descriptor);
    Label start = new Label();
    Label made = new Label();
    code.visitLabel(start);
    if (ClassEdit.lineOf(call) > 0) {
      code.visitLineNumber(ClassEdit.lineOf(call), start);
    }
    code.visitFieldInsn(GETSTATIC, owner, field, type.getDescriptor());
    code.visitInsn(DUP);
    code.visitJumpInsn(IFNONNULL, made);
    code.visitInsn(POP);
    Code.loadParameters(code, descriptor, 0);
    code.visitMethodInsn(call.getOpcode(), call.owner, call.name, call.desc, false);
    code.visitInsn(DUP);
    code.visitFieldInsn(PUTSTATIC, owner, field, type.getDescriptor());
    Frames.target(code, made, descriptor, type.getInternalName());
    Code.finish(code, descriptor);
    return code;
  }
}
