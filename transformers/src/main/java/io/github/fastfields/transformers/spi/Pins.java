package io.github.fastfields.transformers.spi;

import static io.github.fastfields.transformers.spi.Pin.OBJECT;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;

import io.github.fastfields.transformers.analysis.Code;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
      if (companion == null || template == null) {
        companion = edit.newPreloadedCompanion();
        template = new Template(PinTemplate.class, companion);
        Template gate = new Template(GateTemplate.class, companion);
        gate.call("descend", Map.of());
        gate.call("hasHeap", Map.of());
      }
      String suffix = "$" + pins.size();
      pin = new Pin(companion, suffix, addHolder(companion, type, suffix), "L" + type + ";");
      addCode(template, pin, type);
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

  private static void addCode(Template template, Pin pin, String type) {
    MethodVisitor read = pin.guards().addMethod("readConstant" + pin.suffix(), "()V");
    // Resolved here, so that the holder's initialiser never waits for the class loader.
    read.visitLdcInsn(Type.getType(pin.descriptor()));
    pin.loadConstant(read);
    Code.finish(read, "()V");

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
    renamed.put("mayHold", check);
    for (String method : List.of(test, pinning, check)) {
      template.call(method, renamed);
    }
  }
}
