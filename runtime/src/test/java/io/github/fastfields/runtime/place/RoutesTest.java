package io.github.fastfields.runtime.place;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.JvmFlags;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.testing.Site;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which accesses supported API makes, and which cause each of the others has. */
class RoutesTest {
  static class Parent {
    long inherited;
  }

  static final class Fields extends Parent {
    static int shared;
    static final Object CONSTANT = new Object();
    int number;
    boolean flag;
    String text;
    final long fixed = System.nanoTime();
  }

  static final class NeverInitialised {
    static int value = Integer.parseInt("not a number");
  }

  private static Route route(String method, Object base, long at, long bits, Object stored) {
    return Place.of(base, at).routeOf(Site.operation(method), base, at, bits, stored, null);
  }

  private static long offsetOf(Class<?> type, String field) throws NoSuchFieldException {
    return Environment.current().backend.offsetOf(type.getDeclaredField(field));
  }

  @ParameterizedTest
  @CsvSource({
    "number, getInt, 0, 0,",
    "number, compareAndSwapInt, 0, 0,",
    "number, putFloat, 0, 0,",
    "number, getLong, 0, 0, NOT_ONE_FIELD_OR_ELEMENT",
    "number, getByte, 0, 0, NOT_ONE_FIELD_OR_ELEMENT",
    "number, getByte, 1, 0, NOT_ONE_FIELD_OR_ELEMENT",
    "number, getObject, 0, 0, PROBABLE_BUG",
    "text, putBoolean, 0, 1, PROBABLE_BUG",
    "text, putByte, 1, 1, PROBABLE_BUG",
    "text, getInt, 0, 0, ILL_TYPED",
    "flag, putByte, 0, 1,",
    "flag, putByte, 0, 2, ILL_TYPED",
    "fixed, putLong, 0, 0,",
    "fixed, getAndAddLong, 0, 0, FINAL_FIELD_ATOMIC",
    "shared, getAndAddInt, 0, 0,",
    "CONSTANT, getObject, 0, 0,",
    "CONSTANT, putObject, 0, 0, FINAL_FIELD_WRITE"
  })
  void atAField(String name, String method, int further, long bits, Cause cause) throws Exception {
    Field field = Fields.class.getDeclaredField(name);
    Fields instance = new Fields();
    Object base = Modifier.isStatic(field.getModifiers()) ? Fields.class : instance;

    Route route = route(method, base, offsetOf(Fields.class, name) + further, bits, null);

    boolean isRestricted = name.equals("fixed") && JvmFlags.restrictsFinalFields();
    assertThat(route.cause).isEqualTo(isRestricted ? Cause.FINAL_FIELD_WRITE : cause);
    if (further == 0) {
      assertThat(route.place.subject).isEqualTo(Fields.class.getName() + "." + name);
    }
  }

  /** Each array has four elements. */
  @ParameterizedTest
  @CsvSource({
    "int, getInt, 12,",
    "int, getInt, 13, NOT_ONE_FIELD_OR_ELEMENT",
    "int, getInt, -1, NOT_ONE_FIELD_OR_ELEMENT",
    "int, getInt, 17179869184, NOT_ONE_FIELD_OR_ELEMENT",
    "int, getInt, 1,",
    "int, getLong, 8,",
    "int, putByte, 15,",
    "int, getIntVolatile, 1, WIDE_OR_MISALIGNED_ATOMIC",
    "int, getLongVolatile, 0, WIDE_OR_MISALIGNED_ATOMIC",
    "int, getLongVolatile, 16, NOT_ONE_FIELD_OR_ELEMENT",
    "int, getObject, 0, ILL_TYPED",
    "long, compareAndSwapInt, 4,",
    "byte, getInt, 0,",
    "byte, getInt, 1, NOT_ONE_FIELD_OR_ELEMENT",
    "byte, compareAndSwapInt, 0, WIDE_OR_MISALIGNED_ATOMIC",
    "java.lang.String, getObject, 0,",
    "java.lang.String, getObject, 1, NOT_ONE_FIELD_OR_ELEMENT",
    "java.lang.String, getInt, 0, ILL_TYPED"
  })
  void inAnArray(Class<?> element, String method, long distance, Cause cause) {
    Object array = Array.newInstance(element, 4);

    assertThat(route(method, array, ArrayPlace.of(array).offset + distance, 0, null).cause)
        .isEqualTo(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "getLong, 4097,",
    "getLongVolatile, 4096,",
    "getLongVolatile, 4100, WIDE_OR_MISALIGNED_ATOMIC",
    "getLong, -8, NOT_ONE_FIELD_OR_ELEMENT",
    "getObject, 4096, ILL_TYPED"
  })
  void inNativeMemory(String method, long address, Cause cause) {
    assertThat(route(method, null, address, 0, null).cause).isEqualTo(cause);
  }

  @Test
  void aValueOfTheWrongTypeAffectsOnlyItsOwnAccess() throws Exception {
    String[] array = new String[1];
    long element = ArrayPlace.of(array).offset;
    long field = offsetOf(Fields.class, "text");

    assertThat(route("putObject", array, element, 0, 1).cause).isEqualTo(Cause.ILL_TYPED);
    assertThat(route("putObject", array, element, 0, "a").cause).isNull();
    assertThat(route("putObject", new Fields(), field, 0, 1).cause).isEqualTo(Cause.ILL_TYPED);
    assertThat(route("putObject", new Fields(), field, 0, 1).isLasting()).isFalse();
    assertThat(route("putObject", new Fields(), field, 0, "a").cause).isNull();
  }

  @Test
  void anInheritedFieldIsFoundFromItsOffsetAlone() throws Exception {
    Route route = route("getLong", new Fields(), offsetOf(Parent.class, "inherited"), 0, null);

    assertThat(route.place.holder).isEqualTo(Parent.class);
    assertThat(route.cause).isNull();
  }

  @Test
  void aStaticFieldDoesNotInitialiseItsClass() throws Exception {
    long offset = offsetOf(NeverInitialised.class, "value");

    assertThat(route("getInt", NeverInitialised.class, offset, 0, null).cause)
        .isEqualTo(Cause.STATIC_BEFORE_INITIALISATION);
  }

  @Test
  void theJdksClosedAndHiddenFieldsHaveTheirOwnCauses() throws Exception {
    Field hidesItsFields = Fields.class.getDeclaredField("text");

    assertThat(route("getInt", "text", offsetOf(String.class, "hash"), 0, null).cause)
        .isEqualTo(Cause.FIELD_NOT_OPEN);
    assertThat(route("getBoolean", hidesItsFields, 12, 0, null).cause)
        .isEqualTo(Cause.HIDDEN_FIELD);
  }

  static final class Floats {
    float x;
    float y;
  }

  static final class NumberThenText {
    int number;
    String text;
  }

  @Test
  void aWideAccessIsMeantUnlessItStoresOverAReferenceOrIsInAClassOfTheJdk() throws Exception {
    long number = offsetOf(NumberThenText.class, "number");
    assertThat(route("putLong", new Floats(), offsetOf(Floats.class, "x"), 0, null).cause)
        .isEqualTo(Cause.NOT_ONE_FIELD_OR_ELEMENT);
    assertThat(route("getLong", new NumberThenText(), number, 0, null).cause)
        .isEqualTo(Cause.NOT_ONE_FIELD_OR_ELEMENT);
    assertThat(route("getLong", "text", offsetOf(String.class, "hash"), 0, null).cause)
        .isEqualTo(Cause.PROBABLE_BUG);

    Route overText = route("putLong", new NumberThenText(), number, 0, null);
    assertThat(overText.cause).isEqualTo(Cause.PROBABLE_BUG);
    assertThat(overText.place.explain(overText.cause, overText.operation, number))
        .contains("long", "NumberThenText.text", "java.lang.String");
  }
}
