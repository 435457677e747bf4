package io.github.fastfields.transformers.emit;

import static io.github.fastfields.transformers.emit.Pin.OBJECT;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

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

/**
 * Generates one rule's pins in one class. They share a companion, and each has a further one for
 * its constant, since a class is initialised only once.
 */
public final class Pins {
  private static final List<String> METHODS = List.of("isPinned", "miss", "offer");
  private static final List<String> OTHER_MEMBERS = List.of("expected", "seed", "misses", "pin");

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
  public Pin of(String field, String type, boolean learns) {
    Pin pin = find(field, type);
    if (pin == null) {
      if (companion == null) {
        companion = edit.newCompanion();
      }
      String suffix = "$" + pins.size();
      companion.addVariable(ACC_VOLATILE, "seed" + suffix, OBJECT);
      pin =
          new Pin(companion, suffix, addHolder(companion, type, suffix), "L" + type + ";", learns);
      if (learns) {
        addLearning(pin, type);
      }
      pins.put(field + ":" + type, pin);
    }
    return pin;
  }

  private String addHolder(Companion guards, String type, String suffix) {
    Companion holder = edit.newCompanion();
    holder.initializer().visitFieldInsn(GETSTATIC, guards.name(), "seed" + suffix, OBJECT);
    holder.initializer().visitTypeInsn(CHECKCAST, type);
    holder.addConstant(Pin.CONSTANT, "L" + type + ";");
    return holder.name();
  }

  private void addLearning(Pin pin, String type) {
    Companion guards = pin.guards();
    String suffix = pin.suffix();
    guards.addVariable(0, "expected" + suffix, OBJECT);
    guards.addVariable(0, "misses" + suffix, "I");
    guards.initializer().visitLdcInsn("nothing is pinned yet");
    guards.initializer().visitFieldInsn(PUTSTATIC, guards.name(), "expected" + suffix, OBJECT);

    MethodVisitor read = guards.addMethod("pin" + suffix, "()" + OBJECT);
    read.visitFieldInsn(GETSTATIC, pin.holder(), Pin.CONSTANT, pin.descriptor());
    read.visitInsn(ARETURN);
    read.visitMaxs(0, 0);

    Map<String, String> renamed = new HashMap<>();
    for (String member : METHODS) {
      renamed.put(member, member + suffix);
    }
    for (String member : OTHER_MEMBERS) {
      renamed.put(member, member + suffix);
    }
    renamed.put("mayHold", addCheck(guards, type));
    for (String method : METHODS) {
      template().copy(method, guards, renamed);
    }
  }

  /** Copies only the check that is needed, since the others name types of later JDKs. */
  private String addCheck(Companion guards, String type) {
    String check = "mayHold" + (type.endsWith("Updater") ? "Updater" : Code.simpleName(type));
    copyOnce(check, guards);
    copyOnce("outlivesThis", guards);
    if (type.endsWith("Handle")) {
      copyOnce("allOutliveThis", guards);
    }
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
