package io.github.fastfields.transformers.handle;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.ClassEdit;
import io.github.fastfields.transformers.Companion;
import io.github.fastfields.transformers.code.Code;
import io.github.fastfields.transformers.code.Template;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Generates the guards of one class. They share a companion, and each field has a further one for
 * its constant, since a class is initialised only once.
 */
final class Pins {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String CONSTANT = "PINNED";
  private static final List<String> METHODS = List.of("isPinned", "miss", "offer");
  private static final List<String> OTHER_MEMBERS = List.of("expected", "seed", "misses", "pin");

  /** One field's guard: what ends its members' names, and the class that has its constant. */
  private record Pin(String suffix, String holder, HandleType type) {}

  private final ClassEdit edit;
  private final Map<String, Pin> pins = new HashMap<>();
  private final Set<String> copied = new HashSet<>();
  private @Nullable Companion companion;
  private @Nullable Template template;

  Pins(ClassEdit edit) {
    this.edit = edit;
  }

  boolean has(HandleField field) {
    return pins.containsKey(keyOf(field));
  }

  /** A call that takes a handle which is about to be stored, and is safe to hold. */
  MethodInsnNode offer(HandleField field) {
    return call("offer" + pinOf(field).suffix, "(" + OBJECT + ")V");
  }

  /** A call that takes a handle and returns it, as the constant if it is the pinned one. */
  MethodInsnNode exchange(HandleField field) {
    String descriptor = "(" + field.type().descriptor + ")" + field.type().descriptor;
    return call(addGuard(pinOf(field), "constant", descriptor, null), descriptor);
  }

  /** Turns an operation on a handle into a call of its guarded accessor. */
  void redirect(HandleField field, MethodInsnNode operation) {
    String descriptor = Code.withReceiver(operation.owner, operation.desc);
    operation.name = addGuard(pinOf(field), operation.name, descriptor, operation);
    operation.desc = descriptor;
    operation.owner = companion().name();
    operation.setOpcode(INVOKESTATIC);
  }

  /** Each site has a method of its own, and with it a profile of its own. */
  private String addGuard(
      Pin pin, String nameHint, String descriptor, @Nullable MethodInsnNode operation) {
    String name = nameHint + "$site" + edit.nextSiteIndex();
    MethodVisitor code = companion().addMethod(name, descriptor);
    Label other = new Label();
    code.visitVarInsn(ALOAD, 0);
    if (operation != null && pin.type.isUpdater()) {
      code.visitVarInsn(ALOAD, 1);
    } else {
      code.visitInsn(ACONST_NULL);
    }
    call("isPinned" + pin.suffix, "(" + OBJECT + OBJECT + ")Z").accept(code);
    code.visitJumpInsn(IFEQ, other);
    code.visitFieldInsn(GETSTATIC, pin.holder, CONSTANT, pin.type.descriptor);
    finish(code, descriptor, operation);
    Code.target(code, other, descriptor);
    code.visitVarInsn(ALOAD, 0);
    finish(code, descriptor, operation);
    code.visitMaxs(0, 0);
    return name;
  }

  private static void finish(
      MethodVisitor code, String descriptor, @Nullable MethodInsnNode operation) {
    if (operation != null) {
      Code.loadParameters(code, descriptor, 1);
      code.visitMethodInsn(INVOKEVIRTUAL, operation.owner, operation.name, operation.desc, false);
    }
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
  }

  private Pin pinOf(HandleField field) {
    Pin pin = pins.get(keyOf(field));
    if (pin == null) {
      pin = addPin(field.type(), "$" + pins.size());
      pins.put(keyOf(field), pin);
    }
    return pin;
  }

  /** Obfuscators give one name to fields of different types. */
  private static String keyOf(HandleField field) {
    return field.name() + field.type().descriptor;
  }

  private Pin addPin(HandleType type, String suffix) {
    Companion guards = companion();
    guards.addVariable(0, "expected" + suffix, OBJECT);
    guards.addVariable(ACC_VOLATILE, "seed" + suffix, OBJECT);
    guards.addVariable(0, "misses" + suffix, "I");
    guards.initializer().visitLdcInsn("nothing is pinned yet");
    guards.initializer().visitFieldInsn(PUTSTATIC, guards.name(), "expected" + suffix, OBJECT);

    Map<String, String> renamed = new HashMap<>();
    for (String member : METHODS) {
      renamed.put(member, member + suffix);
    }
    for (String member : OTHER_MEMBERS) {
      renamed.put(member, member + suffix);
    }
    renamed.put("mayHold", addCheck(type));
    for (String method : METHODS) {
      template().copy(method, guards, renamed);
    }
    return new Pin(suffix, addHolder(type, suffix), type);
  }

  /** Copies only the check that is needed, since the others name types of later JDKs. */
  private String addCheck(HandleType type) {
    String check =
        type.isUpdater() ? "mayHoldUpdater" : "mayHold" + Code.simpleName(type.internalName);
    copyOnce(check);
    copyOnce("outlivesThis");
    if (!type.isUpdater()) {
      copyOnce("allOutliveThis");
    }
    return check;
  }

  private void copyOnce(String method) {
    if (copied.add(method)) {
      template().copy(method, companion(), Map.of());
    }
  }

  private String addHolder(HandleType type, String suffix) {
    Companion holder = edit.newCompanion();
    holder.initializer().visitFieldInsn(GETSTATIC, companion().name(), "seed" + suffix, OBJECT);
    holder.initializer().visitTypeInsn(CHECKCAST, type.internalName);
    holder.addConstant(CONSTANT, type.descriptor);

    MethodVisitor pin = companion().addMethod("pin" + suffix, "()" + OBJECT);
    pin.visitFieldInsn(GETSTATIC, holder.name(), CONSTANT, type.descriptor);
    pin.visitInsn(ARETURN);
    pin.visitMaxs(0, 0);
    return holder.name();
  }

  private MethodInsnNode call(String name, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, companion().name(), name, descriptor, false);
  }

  private Companion companion() {
    if (companion == null) {
      companion = edit.newCompanion();
    }
    return companion;
  }

  private Template template() {
    if (template == null) {
      template = new Template(PinTemplate.class);
    }
    return template;
  }
}
