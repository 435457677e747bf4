package io.github.fastfields.runtime.abi;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A member of {@code sun.misc.Unsafe} that works under {@code deny}, but is deprecated for removal
 * all the same: 20 constants and 8 methods.
 *
 * @param element the type of array that a constant is about, if any
 */
public record UnrefusedMember(String name, String descriptor, @Nullable ValueType element) {
  private static final Map<String, UnrefusedMember> TABLE = new LinkedHashMap<>();

  static {
    for (ValueType type : ValueType.values()) {
      add(baseOffsetOf(type), "I", type);
      add(indexScaleOf(type), "I", type);
    }
    add("ADDRESS_SIZE", "I", null);
    add("INVALID_FIELD_OFFSET", "I", null);
    add("addressSize", "()I", null);
    add("arrayIndexScale", "(Ljava/lang/Class;)I", null);
    add("park", "(ZJ)V", null);
    add("unpark", "(Ljava/lang/Object;)V", null);
    add("getLoadAverage", "([DI)I", null);
    add("loadFence", "()V", null);
    add("storeFence", "()V", null);
    add("fullFence", "()V", null);
  }

  private static void add(String name, String descriptor, @Nullable ValueType element) {
    TABLE.put(name, new UnrefusedMember(name, descriptor, element));
  }

  public static String baseOffsetOf(ValueType element) {
    return "ARRAY_" + element.methodSuffix().toUpperCase(Locale.ROOT) + "_BASE_OFFSET";
  }

  public static String indexScaleOf(ValueType element) {
    return "ARRAY_" + element.methodSuffix().toUpperCase(Locale.ROOT) + "_INDEX_SCALE";
  }

  public static @Nullable UnrefusedMember find(String name) {
    return TABLE.get(name);
  }

  public static Collection<UnrefusedMember> all() {
    return Collections.unmodifiableCollection(TABLE.values());
  }

  public boolean isConstant() {
    return descriptor.equals("I");
  }
}
