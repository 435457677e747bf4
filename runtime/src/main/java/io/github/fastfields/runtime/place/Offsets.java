package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.backend.DeclaredFields;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.backend.PerClass;
import io.github.fastfields.runtime.backend.ValueClasses;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns fields into offsets, and a base and an offset back into a field. */
public final class Offsets {
  /** A program that reads far past an object must not fill the tables with its misses. */
  private static final int REMEMBERED_MISSES = 4096;

  private static final PerClass<Map<Long, Place>> OF_INSTANCES = new Tables();
  private static final PerClass<Map<Long, Place>> OF_STATICS = new Tables();

  private static final class Tables extends PerClass<Map<Long, Place>> {
    @Override
    protected Map<Long, Place> computeValue(Class<?> type) {
      return new ConcurrentHashMap<>(4);
    }
  }

  private Offsets() {}

  static void prepare() {
    Objects.requireNonNull(DeclaredFields.fieldsOf(Object.class));
  }

  static boolean isRemembered(long missedOffset) {
    return missedOffset >= 0 && missedOffset < REMEMBERED_MISSES;
  }

  /** Throws what Unsafe throws for a field that it does not accept. */
  public static void check(Field field, boolean wantsStatic) {
    Class<?> holder = field.getDeclaringClass();
    if (hasNoOffsets(holder)) {
      String kind = holder.isHidden() ? "hidden" : holder.isRecord() ? "record" : "value";
      throw new UnsupportedOperationException(
          "can't get field offset on a " + kind + " class: " + field);
    }
    if (isStatic(field) != wantsStatic) {
      throw new IllegalArgumentException();
    }
  }

  /**
   * The offset of a field, or -1 if none can be computed. The field is remembered, because listing
   * its class's fields later may fail.
   */
  public static long ask(Field field) {
    long offset = offsetOf(field);
    if (offset >= 0) {
      Map<Long, Place> table = tableOf(field.getDeclaringClass(), isStatic(field));
      if (!table.containsKey(offset)) {
        table.putIfAbsent(offset, new FieldPlace(field, offset, false));
      }
    }
    return offset;
  }

  /** What lies at an offset in an object that is no array. */
  public static Place find(Object base, long offset) {
    if (base instanceof Class<?> type) {
      Place place = find(type, true, offset);
      if (place instanceof FieldPlace) {
        return place;
      }
    }
    return find(base.getClass(), false, offset);
  }

  private static Place find(Class<?> type, boolean statics, long offset) {
    Map<Long, Place> table = tableOf(type, statics);
    Place place = table.get(offset);
    if (place != null) {
      return place;
    }
    Headroom.require();
    place = statics ? null : inherited(type, offset);
    if (place == null) {
      place = search(type, statics, offset);
    }
    boolean remember = place instanceof FieldPlace || isRemembered(offset);
    return remember ? Objects.requireNonNullElse(table.putIfAbsent(offset, place), place) : place;
  }

  private static @Nullable Place inherited(Class<?> type, long offset) {
    for (Class<?> at = type.getSuperclass(); at != null; at = at.getSuperclass()) {
      if (OF_INSTANCES.of(at).get(offset) instanceof FieldPlace field) {
        return field;
      }
    }
    return null;
  }

  /** For an offset that came from elsewhere: another class, or code that was not rewritten. */
  private static Place search(Class<?> type, boolean statics, long offset) {
    Cause cause = Cause.NOT_ONE_FIELD_OR_ELEMENT;
    for (Class<?> at = type; at != null; at = statics ? null : at.getSuperclass()) {
      Field[] shown = hasNoOffsets(at) ? null : DeclaredFields.fieldsOf(at);
      if (shown == null || DeclaredFields.hidesFields(at)) {
        cause = Cause.HIDDEN_FIELD;
      }
      for (Field field : fieldsOf(at)) {
        if (isStatic(field) == statics && offsetOf(field) == offset && offset >= 0) {
          return new FieldPlace(
              field, offset, shown == null || !Arrays.asList(shown).contains(field));
        }
      }
    }
    return new UnknownPlace(type, offset, cause);
  }

  /** The declared fields whose offsets can be had. The internal back end shows the hidden ones. */
  static Field[] fieldsOf(Class<?> type) {
    InternalBackend internal = Environment.current().internal;
    if (internal != null && DeclaredFields.hidesFields(type)) {
      return internal.allFieldsOf(type);
    }
    Field[] fields = internal == null && hasNoOffsets(type) ? null : DeclaredFields.fieldsOf(type);
    return fields == null ? new Field[0] : fields;
  }

  public static String nameOf(Field field) {
    return field.getDeclaringClass().getName() + "." + field.getName();
  }

  private static long offsetOf(Field field) {
    return Environment.current().backend.offsetOf(field);
  }

  private static Map<Long, Place> tableOf(Class<?> type, boolean statics) {
    return (statics ? OF_STATICS : OF_INSTANCES).of(type);
  }

  private static boolean hasNoOffsets(Class<?> type) {
    return type.isHidden() || type.isRecord() || ValueClasses.isValue(type);
  }

  private static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }
}
