package io.github.fastfields.runtime.abi;

import static io.github.fastfields.runtime.abi.ValueType.BOOLEAN;
import static io.github.fastfields.runtime.abi.ValueType.INT;
import static io.github.fastfields.runtime.abi.ValueType.LONG;
import static io.github.fastfields.runtime.abi.ValueType.REFERENCE;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the 75 methods of {@code sun.misc.Unsafe} that the JDK refuses under {@code deny}. */
public final class Operation {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String PLACE = OBJECT + "J";
  private static final String FIELD = "Ljava/lang/reflect/Field;";
  private static final Map<String, Operation> TABLE = new LinkedHashMap<>();

  static {
    for (ValueType type : ValueType.values()) {
      String name = type.methodSuffix();
      access("get" + name, PLACE, Action.GET, type);
      access("put" + name, PLACE, Action.PUT, type);
      access("get" + name + "Volatile", PLACE, Action.GET_VOLATILE, type);
      access("put" + name + "Volatile", PLACE, Action.PUT_VOLATILE, type);
      if (type != BOOLEAN && type != REFERENCE) {
        access("get" + name, "J", Action.GET, type);
        access("put" + name, "J", Action.PUT, type);
      }
    }
    for (ValueType type : List.of(INT, LONG, REFERENCE)) {
      String name = type.methodSuffix();
      access("putOrdered" + name, PLACE, Action.PUT_ORDERED, type);
      access("compareAndSwap" + name, PLACE, Action.COMPARE_AND_SWAP, type);
      access("getAndSet" + name, PLACE, Action.GET_AND_SET, type);
      if (type != REFERENCE) {
        access("getAndAdd" + name, PLACE, Action.GET_AND_ADD, type);
      }
    }
    add("objectFieldOffset", "(" + FIELD + ")J", Action.OBJECT_FIELD_OFFSET, LONG);
    add("staticFieldOffset", "(" + FIELD + ")J", Action.STATIC_FIELD_OFFSET, LONG);
    add("staticFieldBase", "(" + FIELD + ")" + OBJECT, Action.STATIC_FIELD_BASE, REFERENCE);
    add("arrayBaseOffset", "(Ljava/lang/Class;)I", Action.ARRAY_BASE_OFFSET, INT);
    add("getAddress", "(J)J", Action.GET_ADDRESS, LONG);
    add("putAddress", "(JJ)V", Action.PUT_ADDRESS, LONG);
    add("allocateMemory", "(J)J", Action.ALLOCATE, LONG);
    add("reallocateMemory", "(JJ)J", Action.REALLOCATE, LONG);
    add("freeMemory", "(J)V", Action.FREE, LONG);
    add("setMemory", "(" + PLACE + "JB)V", Action.FILL, LONG);
    add("setMemory", "(JJB)V", Action.FILL, LONG);
    add("copyMemory", "(" + PLACE + PLACE + "J)V", Action.COPY, LONG);
    add("copyMemory", "(JJJ)V", Action.COPY, LONG);
    add("invokeCleaner", "(Ljava/nio/ByteBuffer;)V", Action.CLEAN, LONG);
  }

  private final int index = TABLE.size();
  private final String name;
  private final String descriptor;
  private final Action action;
  private final ValueType type;

  private Operation(String name, String descriptor, Action action, ValueType type) {
    this.name = name;
    this.descriptor = descriptor;
    this.action = action;
    this.type = type;
  }

  private static void access(String name, String place, Action action, ValueType type) {
    add(name, "(" + place + valuesAndResult(action, type), action, type);
  }

  private static void add(String name, String descriptor, Action action, ValueType type) {
    TABLE.put(name + descriptor, new Operation(name, descriptor, action, type));
  }

  /** The end of the descriptor of an access, after its coordinates: {@code "II)Z"}, say. */
  public static String valuesAndResult(Action action, ValueType type) {
    String value = type.descriptor();
    String result = action == Action.COMPARE_AND_SWAP ? "Z" : action.isStore() ? "V" : value;
    return value.repeat(action.operands()) + ")" + result;
  }

  /** The refused method with this name and descriptor, or null if the JDK does not refuse it. */
  public static @Nullable Operation find(String name, String descriptor) {
    return TABLE.get(name + descriptor);
  }

  public static Collection<Operation> all() {
    return Collections.unmodifiableCollection(TABLE.values());
  }

  /** The position in {@link #all}. */
  public int index() {
    return index;
  }

  public String name() {
    return name;
  }

  public String descriptor() {
    return descriptor;
  }

  public Action action() {
    return action;
  }

  /** The type of the value that an access reads or writes. */
  public ValueType type() {
    return type;
  }

  /** Whether the first argument is an address or a size, so that there is no base object. */
  public boolean isNativeOnly() {
    return descriptor.charAt(1) == 'J';
  }

  public CallShape shape() {
    if (action == Action.COPY) {
      return CallShape.COPY;
    }
    return type == REFERENCE ? CallShape.REFERENCE : CallShape.BITS;
  }

  @Override
  public String toString() {
    return name + descriptor;
  }
}
