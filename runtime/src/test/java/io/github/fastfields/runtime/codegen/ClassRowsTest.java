package io.github.fastfields.runtime.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.RealUnsafe;
import io.github.fastfields.runtime.testing.Site;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassRowsTest {
  private static final int READ_INT = ClassRows.bitsOf(Site.operation("getInt"));
  private static final int STORE_INT = ClassRows.bitsOf(Site.operation("putInt"));
  private static final int[] OFFSETS = {16, 12, 40, 700};

  @Test
  void keepsEachHandleWhileRowsAndTheIndexGrow() throws Exception {
    List<Object> objects = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      objects.add(ofNewClass());
    }
    for (int offset : OFFSETS) {
      for (Object object : objects) {
        ClassRows.put(object.getClass(), offset, READ_INT, object);
        ClassRows.put(object.getClass(), offset, STORE_INT, OFFSETS);
      }
      System.gc();
    }
    for (Object object : objects) {
      for (int offset : OFFSETS) {
        assertThat(ClassRows.handleAt(object, offset, READ_INT)).isSameAs(object);
        assertThat(ClassRows.handleAt(object, offset, STORE_INT)).isSameAs(OFFSETS);
      }
    }
  }

  @Test
  void admitsNoOtherOffsetClassOrOperation() throws Exception {
    Object object = ofNewClass();
    ClassRows.put(object.getClass(), 16, STORE_INT, object);

    assertThat(ClassRows.admits(object, 16, STORE_INT)).isTrue();
    for (long offset : new long[] {0, -1, 15, 17, 1000, (1L << 32) + 16, Long.MIN_VALUE + 16}) {
      assertThat(ClassRows.admits(object, offset, STORE_INT)).isFalse();
    }
    assertThat(ClassRows.admits(ofNewClass(), 16, STORE_INT)).isFalse();
    assertThat(Operation.all())
        .filteredOn(
            operation ->
                operation.action().isAccess()
                    && ClassRows.admits(object, 16, ClassRows.bitsOf(operation)))
        .extracting(Operation::name)
        .containsOnly("putInt", "putIntVolatile", "putOrderedInt");
  }

  @Test
  void letsAClassGoThoughItsHandlesNameIt() throws Exception {
    Class<?> type = ofNewClass().getClass();
    ClassRows.put(type, 16, READ_INT, List.of(type));
    WeakReference<Class<?>> watched = new WeakReference<>(type);
    type = null;
    for (int i = 0; i < 20 && !watched.refersTo(null); i++) {
      System.gc();
    }
    assertThat(watched.get()).isNull();
  }

  private static Object ofNewClass() throws ReflectiveOperationException {
    return RealUnsafe.INSTANCE.allocateInstance(
        new HiddenClass("io/github/fastfields/runtime/codegen/Empty", "java/lang/Object")
            .define(MethodHandles.lookup())
            .lookupClass());
  }
}
