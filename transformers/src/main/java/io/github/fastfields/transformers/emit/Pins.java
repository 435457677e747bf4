package io.github.fastfields.transformers.emit;

import static io.github.fastfields.transformers.emit.Pin.OBJECT;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Generates one rule's pins in one class. They share a companion, and each has a further one for
 * its constant, since a class is initialised only once.
 */
public final class Pins {
  /** The members of the template of which each pin has its own. */
  private static final List<String> OWN_MEMBERS =
      List.of(
          "expected",
          "seed",
          "key",
          "misses",
          "miss",
          "offer",
          "pin",
          "publish",
          "sow",
          "readConstant");

  private final ClassEdit edit;
  private final Map<String, Pin> pins = new HashMap<>();
  private final Set<String> copied = new HashSet<>();
  private @Nullable Companion companion;
  private @Nullable Template template;

  public Pins(ClassEdit edit) {
    this.edit = edit;
  }

  /** The pin that was made for a field, or null. */
  public @Nullable Pin find(String field, String type) {
    // Obfuscators give one name to fields of different types.
    return pins.get(field + ":" + type);
  }

  /**
   * The pin for a field, made on first request.
   *
   * @param type the internal name of an updater, of a handle or of {@code Class}
   */
  public Pin of(String field, String type, Pin.Policy policy) {
    Pin pin = find(field, type);
    if (pin == null) {
      String suffix = "$" + pins.size();
      pin = new Pin(guards(), suffix, addHolder(type, suffix), "L" + type + ";", policy);
      addState(pin);
      addCode(pin, type);
      pins.put(field + ":" + type, pin);
    }
    return pin;
  }

  private Companion guards() {
    if (companion == null) {
      companion = edit.newCompanion();
      edit.preload(companion);
      RoomTemplate.addTo(companion);
      copyOnce("isHidden", companion);
    }
    return companion;
  }

  private String addHolder(String type, String suffix) {
    Companion holder = edit.newCompanion();
    holder.initializer().visitFieldInsn(GETSTATIC, guards().name(), "seed" + suffix, OBJECT);
    holder.initializer().visitTypeInsn(CHECKCAST, type);
    holder.addConstant(Pin.CONSTANT, "L" + type + ";");
    return holder.name();
  }

  private static void addState(Pin pin) {
    Companion guards = pin.guards();
    guards.addVariable(ACC_VOLATILE, "seed" + pin.suffix(), OBJECT);
    guards.addVariable(0, "key" + pin.suffix(), OBJECT);
    guards.addVariable(0, "expected" + pin.suffix(), OBJECT);
    guards.addVariable(0, "misses" + pin.suffix(), "I");

    MethodVisitor read = guards.addMethod("readConstant" + pin.suffix(), "()V");
    // Resolved here, so that the holder's initialiser never waits for the class loader.
    read.visitLdcInsn(Type.getType(pin.descriptor()));
    pin.loadConstant(read);
    read.visitInsn(RETURN);
    read.visitMaxs(0, 0);
  }

  private void addCode(Pin pin, String type) {
    boolean copies = pin.policy() == Pin.Policy.COPIED;
    String test = copies ? "isPinnedCopy" : "isPinned";
    String pinning = copies ? "pinCopy" : "pinItself";
    Map<String, String> renamed = new HashMap<>();
    for (String member : OWN_MEMBERS) {
      renamed.put(member, member + pin.suffix());
    }
    renamed.put(test, "isPinned" + pin.suffix());
    renamed.put(pinning, "pin" + pin.suffix());
    for (String method : List.of("offer", pinning, "publish", "sow")) {
      template().copy(method, pin.guards(), renamed);
    }
    if (pin.policy() != Pin.Policy.FIXED) {
      renamed.put("mayHold", addCheck(pin, type));
      template().copy(test, pin.guards(), renamed);
      template().copy("miss", pin.guards(), renamed);
    }
  }

  /** Copies only the check that is needed, since the others name types of later JDKs. */
  private String addCheck(Pin pin, String type) {
    String check;
    if (pin.policy() == Pin.Policy.OFFERED || pin.policy() == Pin.Policy.ANY) {
      check = pin.policy() == Pin.Policy.ANY ? "mayHoldAnything" : "mayHoldNothing";
    } else {
      check = "mayHold" + (type.endsWith("Updater") ? "Updater" : Code.simpleName(type));
      copyOnce("outlivesThis", pin.guards());
    }
    copyOnce(check, pin.guards());
    return check;
  }

  private void copyOnce(String method, Companion guards) {
    if (copied.add(method)) {
      template().copy(method, guards, Map.of());
    }
  }

  private Template template() {
    if (template == null) {
      template = new Template(PinTemplate.class);
    }
    return template;
  }
}
