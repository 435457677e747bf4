package io.github.fastfields.runtime.reflect;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/**
 * An instance field that a site has code for.
 *
 * @param handle what reflection itself would call, in the site's types. As a constant it compiles
 *     to a plain access with the field's own ordering.
 */
record HotField(Class<?> type, MethodHandle handle) {
  /** Takes all its rights from the accessible {@code field}. It reads as Object or as long bits. */
  static HotField toRead(Field field, Object base, Class<?> result) throws Throwable {
    MethodHandle getter = MethodHandles.publicLookup().unreflectGetter(field);
    if (result == long.class) {
      getter = MethodHandles.filterReturnValue(getter, bitsOf(field.getType()));
    }
    getter = getter.asType(methodType(result, Object.class));
    // A first call initialises classes of the JDK, which a later full stack could leave unusable.
    Object unused = getter.invoke(base);
    return new HotField(field.getType(), getter);
  }

  /** It takes its value as Object or as the field's primitive type. */
  static HotField toWrite(Field field, Object base, Class<?> value) throws Throwable {
    MethodHandle setter =
        MethodHandles.publicLookup()
            .unreflectSetter(field)
            .asType(methodType(void.class, Object.class, boxed(field.getType())))
            .asType(methodType(void.class, Object.class, value));
    try {
      setter.invoke((Object) null, field.get(base));
    } catch (NullPointerException expected) {
      // It has had its first call, and has written nothing.
    }
    return new HotField(field.getType(), setter);
  }

  /** The class of the values that reflection stores as they are, with no widening. */
  static Class<?> boxed(Class<?> type) {
    return methodType(type).wrap().returnType();
  }

  private static MethodHandle bitsOf(Class<?> primitive) throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    MethodType toLong = methodType(long.class, primitive);
    MethodHandle raw = MethodHandles.identity(primitive);
    if (primitive == float.class) {
      raw = lookup.findStatic(Float.class, "floatToRawIntBits", methodType(int.class, primitive));
    } else if (primitive == double.class) {
      raw = lookup.findStatic(Double.class, "doubleToRawLongBits", toLong);
    }
    return MethodHandles.explicitCastArguments(raw, toLong);
  }
}
