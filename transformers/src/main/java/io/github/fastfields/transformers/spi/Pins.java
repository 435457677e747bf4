package io.github.fastfields.transformers.spi;

import static io.github.fastfields.transformers.spi.Pin.OBJECT;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.transformers.analysis.Code;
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
      List.of("expected", "seed", "key", "misses", "miss", "pin", "publish", "sow", "readConstant");

  private final ClassEdit edit;
  private final Map<String, Pin> pins = new HashMap<>();
  private final Set<String> copied = new HashSet<>();
  private @Nullable Companion companion;
  private @Nullable Template template;

  public Pins(ClassEdit edit) {
    this.edit = edit;
  }

  /**
   * The pin for a field, made on first request.
   *
   * @param type the internal name of an updater, of {@code VarHandle} or of {@code Class}
   */
  public Pin of(String field, String type) {
    // Obfuscators give one name to fields of different types.
    Pin pin = pins.get(field + ":" + type);
    if (pin == null) {
      String suffix = "$" + pins.size();
      pin = new Pin(guards(), suffix, addHolder(type, suffix), "L" + type + ";");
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
      Template gate = new Template(GateTemplate.class);
      gate.copy("descend", companion, Map.of());
      gate.copy("hasHeap", companion, Map.of());
      copyOnce("outlivesThis", companion);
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
    boolean copies = type.endsWith("VarHandle");
    String test = copies ? "isPinnedCopy" : "isPinned";
    String pinning = copies ? "pinCopy" : "pinItself";
    Map<String, String> renamed = new HashMap<>();
    for (String member : OWN_MEMBERS) {
      renamed.put(member, member + pin.suffix());
    }
    renamed.put(test, "isPinned" + pin.suffix());
    renamed.put(pinning, "pin" + pin.suffix());
    // Only the check that is needed is copied, since the others name types of later JDKs.
    String check = "mayHold" + (type.endsWith("Updater") ? "Updater" : Code.simpleName(type));
    copyOnce(check, pin.guards());
    renamed.put("mayHold", check);
    for (String method : List.of(test, "miss", pinning, "publish", "sow")) {
      template().copy(method, pin.guards(), renamed);
    }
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
