package io.github.fastfields.it.oracle;

import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Classes that may extend earlier ones. Each has a twin with the same fields, and so the same
 * layout, whose offsets nobody asks for.
 */
record Hierarchy(List<Shape> shapes) implements Serializable {
  /**
   * One class.
   *
   * @param parent how many classes earlier its superclass is; none if that leads to no class
   */
  record Shape(int version, int parent, List<Member> members) implements Serializable {}

  record Member(Kind kind, int modifiers) implements Serializable {}

  /** A member with its place in the hierarchy. */
  record Slot(int owner, String name, Kind kind, int modifiers) implements Serializable {
    boolean isStatic() {
      return Modifier.isStatic(modifiers);
    }

    boolean isFinal() {
      return Modifier.isFinal(modifiers);
    }

    @Override
    public String toString() {
      return "[%s %s %s.%s]"
          .formatted(Modifier.toString(modifiers), kind, className(owner, false), name);
    }
  }

  static String className(int index, boolean twin) {
    return (twin ? "generated.Twin" : "generated.Shape") + index;
  }

  /** The index of the superclass, or a negative number. */
  int parentOf(int index) {
    int distance = shapes.get(index).parent();
    return distance == 0 ? -1 : index - distance;
  }

  /** A class and its subclasses. */
  List<Integer> familyOf(int owner) {
    List<Integer> family = new ArrayList<>(List.of(owner));
    for (int index = owner + 1; index < shapes.size(); index++) {
      if (family.contains(parentOf(index))) {
        family.add(index);
      }
    }
    return family;
  }

  /** Names repeat from class to class, so that fields hide those of superclasses. */
  List<Slot> slotsOf(int owner) {
    List<Slot> slots = new ArrayList<>();
    for (Member member : shapes.get(owner).members()) {
      slots.add(new Slot(owner, "field" + slots.size(), member.kind(), member.modifiers()));
    }
    return slots;
  }

  List<Slot> slots() {
    List<Slot> slots = new ArrayList<>();
    for (int owner = 0; owner < shapes.size(); owner++) {
      slots.addAll(slotsOf(owner));
    }
    return slots;
  }
}
