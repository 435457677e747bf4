package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.backend.Backends;
import io.github.fastfields.runtime.backend.DeclaredFields;
import io.github.fastfields.runtime.backend.PerClass;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns fields into offsets, and a base and an offset back into a field. */
public final class Offsets {
  /** A program that reads far past an object must not fill the tables with its misses. */
  private static final int REMEMBERED_MISSES = 4096;

  private static final PerClass<PlaceTable> OF_INSTANCES = new Tables();
  private static final PerClass<PlaceTable> OF_STATICS = new Tables();

  private static final class Tables extends PerClass<PlaceTable> {
    @Override
    protected PlaceTable computeValue(Class<?> type) {
      return new PlaceTable();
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
    if (hasNoOffsets(field.getDeclaringClass())) {
      String kind = field.getDeclaringClass().isHidden() ? "hidden" : "record";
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
      PlaceTable table = tableOf(field.getDeclaringClass(), isStatic(field));
      if (table.get(offset) == null) {
        table.add(new FieldPlace(field, offset));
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
    PlaceTable table = tableOf(type, statics);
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
    return remember ? table.add(place) : place;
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
      Field[] fields = hasNoOffsets(at) ? null : DeclaredFields.fieldsOf(at);
      if (fields == null || DeclaredFields.hidesFields(at)) {
        cause = Cause.HIDDEN_FIELD;
      }
      for (int i = 0; fields != null && i < fields.length; i++) {
        if (isStatic(fields[i]) == statics && offsetOf(fields[i]) == offset && offset >= 0) {
          return new FieldPlace(fields[i], offset);
        }
      }
    }
    return new UnknownPlace(type, offset, cause);
  }

  private static long offsetOf(Field field) {
    return Backends.CURRENT.offsetOf(field);
  }

  private static PlaceTable tableOf(Class<?> type, boolean statics) {
    return (statics ? OF_STATICS : OF_INSTANCES).of(type);
  }

  private static boolean hasNoOffsets(Class<?> type) {
    return type.isHidden() || type.isRecord();
  }

  private static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }
}
