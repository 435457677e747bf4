package io.github.fastfields.bench.rules;

import static io.github.fastfields.bench.Column.JDK17_C2;
import static io.github.fastfields.bench.Column.JDK25_C2;

import io.github.fastfields.bench.Row;
import java.lang.reflect.Field;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Reflection that has little to gain from the {@code reflective-field} rule. */
@State(Scope.Thread)
@SuppressWarnings({"UnusedVariable", "FieldCanBeFinal"})
public class Unserved {
  private static String shared = "static";

  private String name = "instance";
  private final Field staticField = accessible("shared");

  private static Field accessible(String name) {
    try {
      Field field = Unserved.class.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new LinkageError(name, e);
    }
  }

  @Benchmark
  @Row(
      value = "a new `Field` for every read",
      rule = "reflective-field",
      columns = {JDK25_C2, JDK17_C2})
  public Object newField() throws IllegalAccessException {
    return accessible("name").get(this);
  }

  @Benchmark
  @Row(
      value = "`Field.get` of a field that gets no code",
      rule = "reflective-field",
      columns = {JDK25_C2, JDK17_C2})
  public Object staticField() throws IllegalAccessException {
    return staticField.get(this);
  }
}
