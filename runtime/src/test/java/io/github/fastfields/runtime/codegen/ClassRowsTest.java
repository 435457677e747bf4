package io.github.fastfields.runtime.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassRowsTest {
  private final ClassRows rows = new ClassRows();

  @Test
  void keepsEachValueWhileRowsAndTheIndexGrow() throws Exception {
    List<Class<?>> classes = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      classes.add(newClass());
    }
    for (int position : new int[] {6, 3, 40, 700}) {
      for (Class<?> type : classes) {
        rows.put(type, position, type.getName() + position);
      }
      System.gc();
    }
    for (Class<?> type : classes) {
      for (int position : new int[] {6, 3, 40, 700}) {
        assertThat(rows.find(type, position)).isEqualTo(type.getName() + position);
      }
    }
  }

  @Test
  void findsNothingAtOtherPositionsOrForOtherClasses() {
    rows.put(String.class, 6, "value");
    for (long position : new long[] {0, -1, 5, 7, 1000, (1L << 32) + 6, Long.MIN_VALUE + 6}) {
      assertThat(rows.find(String.class, position)).isNull();
    }
    assertThat(rows.find(Object.class, 6)).isNull();
  }

  @Test
  void letsAClassGoThoughItsValuesNameIt() throws Exception {
    Class<?> type = newClass();
    rows.put(type, 6, List.of(type));
    WeakReference<Class<?>> watched = new WeakReference<>(type);
    type = null;
    for (int i = 0; i < 20 && !watched.refersTo(null); i++) {
      System.gc();
    }
    assertThat(watched.get()).isNull();
  }

  private static Class<?> newClass() throws IllegalAccessException {
    return new HiddenClass("io/github/fastfields/runtime/codegen/Row", "java/lang/Object")
        .define(MethodHandles.lookup())
        .lookupClass();
  }
}
