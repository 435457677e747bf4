package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.emit.Pin;
import io.github.fastfields.transformers.emit.Pins;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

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
          "This class neither makes the updater nor applies it directly, so it cannot tell whether"
              + " holding it would keep a class loader alive.",
          "Nothing is needed. For speed, hold the updater in a static final field.");
  private static final Reason OLD_CLASS =
      new Reason(
          "class-file-too-old",
          "The guard needs Java 5, or Java 8 for a method handle, and this class may run on less.",
          "Compile for a later Java, or use the agent.");

  /** An instruction to edit, and what it does with the field's handle, for the report. */
  private record HandleUse(
      MethodNode method, AbstractInsnNode at, HandleField field, String action) {}

  private final ClassEdit edit;

  private final List<HandleUse> places = new ArrayList<>();
  private final List<HandleUse> ownStores = new ArrayList<>();
  private final Set<AbstractInsnNode> accesses = new HashSet<>();

  /** The updater fields for which this class will learn whether a handle is safe to hold. */
  private final Set<String> checkable = new HashSet<>();

  /**
   * For each field that the class stores to: whether its one store sets a static to an own handle.
   */
  private final Map<String, Boolean> setOnce = new HashMap<>();

  /** The fields that are tested for null, and so may be read before they are set. */
  private final Set<String> mayBeUnset = new HashSet<>();

  HandleSites(ClassEdit edit) {
    this.edit = edit;

    for (MethodNode method : edit.methods()) {
      for (AbstractInsnNode instruction : method.instructions) {
        HandleField field = fieldOf(instruction);
        Flow flow = field == null ? null : edit.flow(method);
        if (field == null || flow == null) {
          continue;
        }
        if (instruction.getOpcode() == PUTFIELD || instruction.getOpcode() == PUTSTATIC) {
          findStore(method, flow, instruction, field);
        } else if (!method.name.equals("<clinit>")) {
          findUses(method, flow, instruction, field);
        }
      }
    }
  }

  private @Nullable HandleField fieldOf(AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode access) {
      return HandleField.of(edit.classes(), access);
    }
    return instruction instanceof MethodInsnNode call
        ? HandleField.behind(edit.classes(), call)
        : null;
  }

  private void findStore(MethodNode method, Flow flow, AbstractInsnNode store, HandleField field) {
    int value = store.getOpcode() == PUTFIELD ? 1 : 0;
    boolean isOwn = new HandleProvenance(edit).isOwn(flow, store, value);
    boolean isOnly = !setOnce.containsKey(field.name());
    setOnce.put(
        field.name(), isOwn && isOnly && store.getOpcode() == PUTSTATIC && isFresh(flow, store));
    if (isOwn) {
      ownStores.add(new HandleUse(method, store, field, "store"));
      checkable.add(field.name());
    }
  }

  /** A field that is set from constants may well be switched between them. */
  private static boolean isFresh(Flow flow, AbstractInsnNode store) {
    return flow.source(store, 0) instanceof MethodInsnNode;
  }

  private void findUses(MethodNode method, Flow flow, AbstractInsnNode read, HandleField field) {
    String action = null;
    for (Use use : flow.uses(read)) {
      if (use.opcode() == IFNULL || use.opcode() == IFNONNULL) {
        mayBeUnset.add(field.name());
      }
      MethodInsnNode call = use.asReceiver();
      if (call != null && field.type().isOperation(call)) {
        if (HandleType.callsBack(call)) {
          action = call.name;
        } else if (accesses.add(call)) {
          places.add(new HandleUse(method, call, field, call.name));
          checkable.add(field.name());
        }
      } else if (action == null && handsOn(method, use, field.type())) {
        action = use.opcode() == ARETURN ? "return" : "pass";
      }
    }
    // A getter's result is exchanged inside the getter.
    if (action != null && read instanceof FieldInsnNode) {
      places.add(new HandleUse(method, read, field, action));
    }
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
    for (HandleUse place : places) {
      HandleField field = place.field;
      boolean isAccess = accesses.contains(place.at);
      boolean handsOn = place.action.equals("return") || place.action.equals("pass");
      String name = field.simpleName();
      String applied = handsOn ? "" : "." + place.action + "(...)";
      Reason obstacle = obstacle(field);
      if (obstacle == null) {
        String after =
            isAccess
                ? name + " == PINNED ? PINNED" + applied + " : " + name + applied
                : "(" + name + " == PINNED ? PINNED : " + name + ")" + applied;
        report(place, Decision.direct(place.action, field.name(), name + applied, after));
        guard(place, pins, isAccess);
      } else if (!place.action.equals("return")) {
        report(place, Decision.kept(place.action, field.name(), name + applied, obstacle));
      }
    }
    Set<MethodNode> offering = new HashSet<>();
    for (HandleUse store : ownStores) {
      Pin pin = pins.find(store.field.name(), store.field.type().internalName);
      if (pin != null) {
        store.method.instructions.insertBefore(store.at, new InsnNode(DUP));
        store.method.instructions.insertBefore(store.at, pin.offer());
        store.method.maxStack += offering.add(store.method) ? 1 : 0;
        edit.changed(store.method);
      }
    }
  }

  private @Nullable Reason obstacle(HandleField field) {
    int floor = field.type() == HandleType.METHOD_HANDLE ? Opcodes.V1_8 : Opcodes.V1_5;
    if (edit.target().isSelfContained() && edit.majorVersion() < floor) {
      return OLD_CLASS;
    }
    return field.type().isUpdater() && !checkable.contains(field.name()) ? TARGET_UNKNOWN : null;
  }

  private void report(HandleUse place, Decision decision) {
    edit.report(place.method, place.at, decision);
  }

  private void guard(HandleUse place, Pins pins, boolean isAccess) {
    HandleField field = place.field;
    boolean learns =
        !setOnce.getOrDefault(field.name(), false) || mayBeUnset.contains(field.name());
    Pin pin = pins.of(field.name(), field.type().internalName, learns);
    HandleGuard guard = new HandleGuard(pin, field.type(), edit.nextSiteIndex());
    if (isAccess) {
      guard.redirect((MethodInsnNode) place.at);
    } else {
      place.method.instructions.insert(place.at, guard.exchange());
    }
    edit.changed(place.method);
  }
}
