package io.github.fastfields.runtime.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.testing.RuntimeCopy;
import io.github.fastfields.runtime.testing.Site;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.MappedByteBuffer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinWorkerThread;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComputedLayoutTest {
  static class Parent {
    byte small;
    long wide;
  }

  static final class Child extends Parent {
    static int counter;
    static long total;
    Object reference;
    short gap;
    int number;
  }

  private static Map<String, Long> layoutOfChild() {
    Map<String, Long> offsets = new TreeMap<>();
    for (Class<?> type : new Class<?>[] {Parent.class, Child.class}) {
      for (Field field : type.getDeclaredFields()) {
        offsets.put(field.getName(), ComputedLayout.offsetOf(field));
      }
    }
    return offsets;
  }

  /** Released copies of the runtime exchange these. They depend on the size of a header. */
  @Test
  void theLayoutIsAsReleased() {
    boolean hasCompactHeaders = Environment.current().backend.arrayBaseOffset(ValueType.BYTE) == 12;
    assertThat(layoutOfChild())
        .hasToString(
            hasCompactHeaders
                ? "{counter=520, gap=18, number=20, reference=24, small=16, total=512, wide=8}"
                : "{counter=520, gap=14, number=24, reference=28, small=12, total=512, wide=16}");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Child.class,
        ForkJoinWorkerThread.class,
        MappedByteBuffer.class,
        URLClassLoader.class
      })
  void theFieldsOfAHierarchyAreAlignedAndApart(Class<?> type) {
    BitSet used = new BitSet();
    used.set(0, Long.BYTES);
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      for (Field field : at.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          int offset = (int) ComputedLayout.offsetOf(field);
          int size = Environment.current().backend.sizeOf(ValueType.of(field.getType()));
          assertThat(offset % size).as("%s", field).isZero();
          assertThat(used.get(offset, offset + size).cardinality()).as("%s", field).isZero();
          used.set(offset, offset + size);
        }
      }
    }
    assertThat(used.length()).isGreaterThan(Long.BYTES);
  }

  @Test
  void fieldsThatReflectionHidesAreLeftRoom() throws Exception {
    assertThat(ComputedLayout.offsetOf(URLClassLoader.class.getDeclaredField("ucp")))
        .isGreaterThan(256);
  }

  @Test
  void whereArraysCountFromZeroFieldsAndElementsStillWork(@TempDir Path folder) throws Throwable {
    RuntimeCopy.withArraysFromZero(folder).run(FromZero.class);
  }

  static final class FromZero implements Executable {
    @Override
    public void execute() throws Throwable {
      assertThat(layoutOfChild())
          .hasToString(
              "{counter=520, gap=18, number=20, reference=24, small=16, total=512, wide=8}");
      assertThat(Site.of("arrayBaseOffset").bits(long[].class, 0, 0, 0)).isZero();
      Site add = Site.of("getAndAddLong");
      long wide = Site.offsetOf(Parent.class, "wide");
      Child child = new Child();
      long[] array = new long[2];

      for (int i = 0; i < 500; i++) {
        add.bits(child, wide, 1, 0);
        add.bits(array, 0, 2, 0);
        add.bits(array, Long.BYTES, 3, 0);
      }

      assertThat(child.wide).isEqualTo(500);
      assertThat(array).containsExactly(1000, 1500);
      for (long outside : new long[] {-Long.BYTES, 2 * Long.BYTES}) {
        assertThatThrownBy(() -> add.bits(array, outside, 1, 0))
            .isInstanceOf(UnsupportedOperationException.class)
            .hasMessageContaining("not-one-field-or-element");
      }
    }
  }
}
