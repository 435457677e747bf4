package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.NEW;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Pin;
import io.github.fastfields.transformers.spi.Pins;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds where a class uses handles from fields, and guards each place.
 *
 * <p>A plain access moves into an accessor that makes it twice over, which every compiler can fold.
 * A handle that runs the application's code or is handed on is exchanged for the constant where it
 * is read, so that no frame comes between caller and callee.
 */
final class HandleSites {
  private static final Reason TARGET_UNKNOWN =
      new Reason(
          "updater-target-unknown",
          "This class only hands the updater on, without the object that it is for, so it cannot"
              + " tell whether holding it would keep a class loader alive.",
          "Nothing is needed. For speed, hold the updater in a static final field.");
  private static final Reason MAY_LEAK =
      new Reason(
          "handle-may-keep-alive",
          "This VarHandle goes to other code, so holding it could keep that code's class loader alive.",
          "Nothing is needed. For speed, hold the handle in a static final field.");
  private static final Reason OLD_CLASS =
      new Reason(
          "class-file-too-old",
          "The guard needs Java 5, and this class may run on less.",
          "Compile for a later Java, or use the agent.");

  /**
   * An instruction to edit.
   *
   * @param action what it does with the field's handle, for the report
   * @param target the local that likely holds the object which a handed-on updater is for, or -1
   */
  private record HandleUse(
      MethodNode method, AbstractInsnNode at, HandleField field, String action, int target) {}

  private final ClassEdit edit;
  private final List<HandleUse> uses = new ArrayList<>();
  private final Set<AbstractInsnNode> accesses = new HashSet<>();

  /** The keys of the fields whose handle some site has together with an object to try it on. */
  private final Set<String> checkable = new HashSet<>();

  HandleSites(ClassEdit edit) {
    this.edit = edit;
    for (MethodNode method : edit.methods()) {
      for (AbstractInsnNode instruction : method.instructions) {
        HandleField field = method.name.equals("<clinit>") ? null : fieldReadBy(instruction);
        Flow flow = field == null ? null : edit.flow(method);
        if (field != null && flow != null) {
          findUses(method, flow, instruction, field);
        }
      }
    }
  }

  private @Nullable HandleField fieldReadBy(AbstractInsnNode instruction) {
    if (instruction.getOpcode() == GETFIELD || instruction.getOpcode() == GETSTATIC) {
      return HandleField.of(edit.classes(), (FieldInsnNode) instruction);
    }
    return instruction instanceof MethodInsnNode call
        ? HandleField.behind(edit.classes(), call)
        : null;
  }

  private void findUses(MethodNode method, Flow flow, AbstractInsnNode read, HandleField field) {
    String action = null;
    for (Use use : flow.uses(read)) {
      MethodInsnNode call = use.asReceiver();
      if (call != null && field.type().isOperation(call)) {
        if (HandleType.callsBack(call)) {
          action = call.name;
        } else if (accesses.add(call)) {
          uses.add(new HandleUse(method, call, field, call.name, -1));
          checkable.add(field.key());
        }
      } else if (action == null && handsOn(method, use, field.type())) {
        action = use.opcode() == ARETURN ? "return" : "pass";
      }
    }
    // A getter's result is exchanged inside the getter.
    if (action != null && read instanceof FieldInsnNode) {
      int target = targetAfter(method, flow, read);
      uses.add(new HandleUse(method, read, field, action, target));
      if (target >= 0) {
        checkable.add(field.key());
      }
    }
  }

  /** The local {@code node} in {@code helper(updater, node)}, or -1. A wrong guess pins nothing. */
  private static int targetAfter(MethodNode method, Flow flow, AbstractInsnNode read) {
    // The verifier lets no uninitialised object be an argument.
    if (Code.next(read).getOpcode() != ALOAD || method.name.equals("<init>")) {
      return -1;
    }
    int local = ((VarInsnNode) Code.next(read)).var;
    for (AbstractInsnNode source : flow.sourcesOfLocal(read, local)) {
      if (source.getOpcode() == NEW) {
        return -1;
      }
    }
    return local;
  }

  /** Whether a use gives the handle to code that the JIT may inline, and that may apply it. */
  private static boolean handsOn(MethodNode method, Use use, HandleType type) {
    if (use.opcode() == ARETURN) {
      return HandleType.of(method.desc) == type;
    }
    Type declared = use.argumentType();
    return declared != null
        && declared.getDescriptor().equals(type.descriptor)
        && use.instruction() instanceof MethodInsnNode call
        && !call.name.equals("<init>")
        && !call.owner.startsWith("java/")
        && !call.owner.contains(Companion.MARKER);
  }

  void rewrite() {
    Pins pins = new Pins(edit);
    for (HandleUse use : uses) {
      Reason obstacle = obstacle(use);
      report(use, obstacle);
      if (obstacle == null) {
        guard(use, pins.of(use.field.name(), use.field.type().internalName));
      }
    }
  }

  private @Nullable Reason obstacle(HandleUse use) {
    if (edit.target().isSelfContained() && edit.majorVersion() < Opcodes.V1_5) {
      return OLD_CLASS;
    } else if (use.field.type().isUpdater()) {
      return checkable.contains(use.field.key()) ? null : TARGET_UNKNOWN;
    }
    // The constant is a copy of the VarHandle, which other code could tell from the original.
    return accesses.contains(use.at) ? null : MAY_LEAK;
  }

  /** A getter that stays as it is is not reported: its callers are the sites. */
  private void report(HandleUse use, @Nullable Reason obstacle) {
    boolean returns = use.action.equals("return");
    String name = use.field.simpleName();
    String call = returns || use.action.equals("pass") ? "" : "." + use.action + "(...)";
    String after =
        accesses.contains(use.at)
            ? name + " == PINNED ? PINNED" + call + " : " + name + call
            : "(" + name + " == PINNED ? PINNED : " + name + ")" + call;
    Decision guarded = Decision.direct(use.action, use.field.name(), name + call, after);
    if (obstacle == null || !returns) {
      edit.report(use.method, use.at, guarded.unless(obstacle));
    }
  }

  private void guard(HandleUse use, Pin pin) {
    HandleGuard guard = new HandleGuard(pin, use.field.type(), edit.nextSiteIndex());
    if (accesses.contains(use.at)) {
      guard.redirect((MethodInsnNode) use.at);
    } else {
      use.method.instructions.insert(use.at, guard.exchange(use.target));
      use.method.maxStack++;
    }
    edit.changed(use.method);
  }
}
