package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.ValueType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The offsets of one class's fields while Unsafe refuses to tell the real ones. They are small,
 * aligned, distinct within a hierarchy, and laid out much as HotSpot would.
 *
 * <p>Copies of the runtime pass these offsets to each other, so the layout must never change.
 */
public final class ComputedLayout {
  private static final Backend BACKEND = Environment.current().backend;

  /** An array's header without its length. A JVM whose arrays count from 0 gets the least one. */
  private static final int HEADER = headerFor(BACKEND.arrayBaseOffset(ValueType.BYTE));

  private static final int REFERENCE_SIZE = BACKEND.referenceSize();

  /** Space for fields that cannot be seen, so that a guessed offset hits none that can. */
  private static final int UNSEEN_FIELDS = 256;

  /** A static's base is a Class, so statics come after all of that object's own fields. */
  private static final int FIRST_STATIC = 512;

  /** The order of placement, by size; 0 stands for references. */
  private static final int[] SIZES = {8, 4, 2, 1, 0};

  private static final PerClass<ComputedLayout> LAYOUTS =
      new PerClass<>() {
        @Override
        protected ComputedLayout computeValue(Class<?> type) {
          return new ComputedLayout(type);
        }
      };

  private final BitSet usedInInstances = new BitSet();
  private final Map<Field, Integer> offsets = new HashMap<>();

  private ComputedLayout(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    usedInInstances.set(0, HEADER);
    if (parent != null) {
      usedInInstances.or(LAYOUTS.of(parent).usedInInstances);
    }
    Field[] fields = DeclaredFields.fieldsOf(type);
    if (fields == null || DeclaredFields.hidesFields(type)) {
      usedInInstances.set(0, usedInInstances.length() + UNSEEN_FIELDS);
    }
    if (fields != null) {
      BitSet usedInClass = new BitSet();
      usedInClass.set(0, FIRST_STATIC);
      for (int size : SIZES) {
        place(fields, size, false, usedInInstances);
        place(fields, size, true, usedInClass);
      }
    }
  }

  static int headerFor(int arrayBaseOffset) {
    return Math.max(arrayBaseOffset - Integer.BYTES, Long.BYTES);
  }

  /** The offset, or -1 for a field that reflection does not list. */
  public static long offsetOf(Field field) {
    return LAYOUTS.of(field.getDeclaringClass()).offsets.getOrDefault(field, -1);
  }

  private void place(Field[] fields, int primitiveSize, boolean statics, BitSet used) {
    int size = primitiveSize == 0 ? REFERENCE_SIZE : primitiveSize;
    int offset = 0;
    for (Field field : fields) {
      if (ValueType.of(field.getType()).primitiveSize() == primitiveSize
          && Modifier.isStatic(field.getModifiers()) == statics) {
        while (!isFree(used, offset, size)) {
          offset += size;
        }
        used.set(offset, offset + size);
        offsets.put(field, offset);
      }
    }
  }

  private static boolean isFree(BitSet used, int offset, int size) {
    int next = used.nextSetBit(offset);
    return next < 0 || next >= offset + size;
  }
}
