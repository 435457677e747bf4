package io.github.fastfields.it.oracle;

import static java.lang.reflect.Modifier.FINAL;
import static java.lang.reflect.Modifier.PRIVATE;
import static java.lang.reflect.Modifier.STATIC;
import static java.lang.reflect.Modifier.VOLATILE;

import io.github.fastfields.it.oracle.Hierarchy.Member;
import io.github.fastfields.it.oracle.Hierarchy.Shape;
import io.github.fastfields.it.oracle.Hierarchy.Slot;
import io.github.fastfields.it.oracle.Site.OnArray;
import io.github.fastfields.it.oracle.Site.OnField;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** The one scenario that leaves nothing to chance: each access on each kind of place, run hot. */
final class EveryAccess {
  private static final List<Integer> MODIFIERS =
      List.of(0, VOLATILE, PRIVATE, PRIVATE | VOLATILE, PRIVATE | FINAL, PRIVATE | STATIC);

  private EveryAccess() {}

  static Scenario scenario() {
    List<Member> members = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      for (int modifiers : MODIFIERS) {
        members.add(new Member(kind, modifiers));
      }
    }
    Shape outsider = new Shape(Opcodes.V17, 0, List.of());
    Hierarchy hierarchy = new Hierarchy(List.of(new Shape(Opcodes.V17, 0, members), outsider));
    Steps draw = new Steps(hierarchy, 0);
    List<Step> steps = new ArrayList<>();
    for (Call call : Call.ACCESSES) {
      if (!call.kind().isReference()) {
        steps.add(draw.inNativeMemory(call));
      }
    }
    for (Call call : Call.WITH_BASE) {
      for (Kind element : Kind.values()) {
        if (element.isReference() == call.kind().isReference()) {
          steps.add(draw.onArray(call, element));
          steps.add(draw.onArray(call, element).at(new OnArray(element)));
        }
      }
      for (Slot slot : hierarchy.slots()) {
        if (slot.kind().size == call.kind().size) {
          steps.add(draw.onField(call, slot, Site.SHARED));
          if (!slot.isStatic() && (slot.kind() == call.kind() || slot.kind().isReference())) {
            steps.add(draw.onField(call, slot, new OnField(slot, 0, OnField.THIS)));
            steps.add(draw.onField(call, slot, new OnField(slot, 1, OnField.ANY_OBJECT)));
          }
        }
      }
    }
    return new Scenario(hierarchy, steps, Scenario.HOT);
  }
}
