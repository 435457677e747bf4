package io.github.fastfields.it.oracle;

import io.github.fastfields.it.oracle.Hierarchy.Slot;
import io.github.fastfields.it.oracle.Site.OnField;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The objects, arrays and native memory that one run of a scenario works on. */
final class World {
  /** The size of the native block and of each primitive array. */
  static final int BYTES = 48;

  private final Hierarchy hierarchy;
  private final ClassLoader loader;
  private final Map<String, Method> methods = new HashMap<>();
  private final Map<String, Object> instances = new HashMap<>();
  private final Map<Kind, Object> arrays = new EnumMap<>(Kind.class);
  private final long block;
  private int round;

  World(Hierarchy hierarchy, ClassLoader loader) throws ReflectiveOperationException {
    this.hierarchy = hierarchy;
    this.loader = loader;
    learn(Generator.WRAPPERS);
    for (int index = 0; index < hierarchy.shapes().size(); index++) {
      learn(Hierarchy.className(index, false));
      learn(Hierarchy.className(index, true));
    }
    for (Kind kind : Kind.values()) {
      Object array = Array.newInstance(kind.type, BYTES / Math.max(kind.size, 1));
      for (int index = 0; index < Array.getLength(array); index++) {
        Array.set(array, index, kind.fromBits(index * 0x9E3779B97F4A7C15L));
      }
      arrays.put(kind, array);
    }
    Object small = call("allocateMemory", BYTES / 2L);
    call("setMemory", small, BYTES / 2L, (byte) 0x5A);
    block = (Long) call("reallocateMemory", small, (long) BYTES);
    call("setMemory", block + BYTES / 2, BYTES / 2L, (byte) 0xA5);
  }

  private void learn(String className) throws ReflectiveOperationException {
    Class<?> type = loader.loadClass(className);
    instances.put(className, type.getConstructor().newInstance());
    for (Method method : type.getDeclaredMethods()) {
      methods.put(method.getName(), method);
    }
  }

  int round() {
    return round;
  }

  void nextRound() {
    round++;
  }

  long block() {
    return block;
  }

  Object instanceOf(String className) {
    return instances.get(className);
  }

  Object arrayOf(Kind element) {
    return arrays.get(element);
  }

  Field fieldOf(Slot slot, boolean twin) throws ReflectiveOperationException {
    return loader.loadClass(Hierarchy.className(slot.owner(), twin)).getDeclaredField(slot.name());
  }

  Object call(String name, Object... arguments) throws ReflectiveOperationException {
    return methods.get(name + "_" + arguments.length).invoke(null, arguments);
  }

  Object perform(Step step) throws ReflectiveOperationException {
    List<Object> arguments = new ArrayList<>();
    for (Argument argument : step.arguments()) {
      arguments.add(argument.in(this));
    }
    Object receiver = null;
    if (step.site() instanceof OnField site) {
      arguments.remove(1);
      receiver = site.onThis() ? arguments.remove(0) : null;
    }
    return methods.get(step.site().methodName(step.call())).invoke(receiver, arguments.toArray());
  }

  /** The step's result, or the type of what it threw. */
  String outcomeOf(Step step) throws ReflectiveOperationException {
    try {
      Object result = perform(step);
      return step.readsAnything() ? "something" : Kind.show(result);
    } catch (InvocationTargetException thrown) {
      return thrown.getCause().getClass().getName();
    }
  }

  /** Frees the native block, and returns all that is in memory. The heap is read by reflection. */
  List<String> finish() throws ReflectiveOperationException {
    List<String> state = new ArrayList<>();
    for (Slot slot : hierarchy.slots()) {
      for (boolean twin : new boolean[] {false, true}) {
        Field field = fieldOf(slot, twin);
        field.setAccessible(true);
        for (int index : hierarchy.familyOf(slot.owner())) {
          String className = Hierarchy.className(index, twin);
          state.add(slot + " of " + className + " = " + show(field, instanceOf(className)));
        }
      }
    }
    arrays.forEach(
        (kind, array) -> {
          for (int index = 0; index < Array.getLength(array); index++) {
            state.add(kind + "[" + index + "] = " + Kind.show(Array.get(array, index)));
          }
        });
    for (int position = 0; position < BYTES; position++) {
      state.add("native byte " + position + " = " + call("getByte", block + position));
    }
    call("freeMemory", block);
    return state;
  }

  /** Reflection returns what an ill-typed store left on JDK 17, and throws on later ones. */
  private static String show(Field field, Object instance) throws IllegalAccessException {
    try {
      Object value = field.get(instance);
      return value == Steps.NO_STRING && field.getType() == String.class ? "?" : Kind.show(value);
    } catch (IllegalArgumentException | InternalError illTyped) {
      return "?";
    }
  }
}
