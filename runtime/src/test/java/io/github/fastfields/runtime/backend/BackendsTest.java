package io.github.fastfields.runtime.backend;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.testing.RuntimeCopy;
import io.github.fastfields.runtime.testing.Site;
import java.lang.reflect.Field;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import sun.misc.Unsafe;

@SuppressWarnings("removal")
class BackendsTest {
  static final class Fields {
    static long shared;
    int number;
    String text;
  }

  private static void assertAnswersAsUnsafeDoes() throws Exception {
    Field number = Fields.class.getDeclaredField("number");
    Field shared = Fields.class.getDeclaredField("shared");
    assertThat(Environment.current().backend.offsetOf(number))
        .isEqualTo(RealUnsafe.INSTANCE.objectFieldOffset(number));
    assertThat(Environment.current().backend.offsetOf(shared))
        .isEqualTo(RealUnsafe.INSTANCE.staticFieldOffset(shared));
    assertThat(UnrefusedMember.all())
        .filteredOn(UnrefusedMember::isConstant)
        .hasSize(20)
        .allSatisfy(
            constant ->
                assertThat(Environment.current().backend.valueOf(constant))
                    .isEqualTo(Unsafe.class.getField(constant.name()).getInt(null)));
    assertThat(JvmFlags.arguments()).contains("--sun-misc-unsafe-memory-access=allow");
  }

  @Test
  void withoutTheExportUnsafeAnswersAndTakesTheLastResort() throws Exception {
    assertThat(Environment.current().backend).isInstanceOf(UnsafeBackend.class);
    assertAnswersAsUnsafeDoes();
    assertThat(Operation.all())
        .allSatisfy(
            operation ->
                assertThat(Environment.current().lastResort(operation, Cause.ILL_TYPED, "a.A"))
                    .isEqualTo(OriginalCall.onUnsafe(operation)));
  }

  @Test
  void withTheExportTheInternalUnsafeDoesWhereItIsPermitted() throws Throwable {
    RuntimeCopy.withInternalApi().run(Internal.class);
  }

  static final class Internal implements Executable {
    @Override
    public void execute() throws Throwable {
      assertThat(Environment.current().backend).isInstanceOf(InternalBackend.class);
      assertAnswersAsUnsafeDoes();
      // The offset of an array's first element is only ever asked for, and its type has drifted.
      assertThat(Operation.all())
          .filteredOn(operation -> !operation.name().equals("arrayBaseOffset"))
          .hasSize(74)
          .allSatisfy(
              operation ->
                  assertThat(Environment.current().backend.internalCall(operation)).isNotNull());
      assertThat(InternalBackend.counterpartOf("getInt", "(Ljava/lang/String;)I")).isNull();

      byte[] bytes = new byte[Long.BYTES];
      Site wide = Site.of("getAndAddLong");
      for (long i = 0; i < 500; i++) {
        assertThat(wide.bits(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 1, 0)).isEqualTo(i);
      }

      Environment.install(
          new Host() {
            @Override
            public boolean permits(Cause cause, String className) {
              return cause == Cause.ILL_TYPED && "a.A".equals(className);
            }
          });
      Operation get = Site.operation("getInt");
      assertThat(Environment.current().lastResort(get, Cause.ILL_TYPED, "a.A").isInternal())
          .isTrue();
      assertThat(Environment.current().lastResort(get, Cause.ILL_TYPED, "b.B")).isNull();
      assertThat(Environment.current().lastResort(get, Cause.HIDDEN_FIELD, "a.A")).isNull();

      // Cold as well as hot, replacing a marker of another type needs no permit.
      Fields marked = new Fields();
      long text = Site.offsetOf(Fields.class, "text");
      RealUnsafe.INSTANCE.putObject(marked, text, bytes);
      assertThat(Site.of("compareAndSwapObject").reference(marked, text, bytes, "text"))
          .isNotNull();
      assertThat(marked.text).isEqualTo("text");
    }
  }

  @Test
  void afterTheRemovalThereIsNoLastResortWithoutTheExport(@TempDir Path folder) throws Throwable {
    RuntimeCopy.withArraysFromZero(folder).run(Removed.class);
  }

  static final class Removed implements Executable {
    @Override
    public void execute() throws Exception {
      Field number = Fields.class.getDeclaredField("number");
      assertThat(Environment.current().backend.offsetOf(number))
          .isEqualTo(ComputedLayout.offsetOf(number));
      assertThat(Operation.all())
          .allSatisfy(
              operation ->
                  assertThat(Environment.current().lastResort(operation, Cause.ILL_TYPED, "a.A"))
                      .isNull());
    }
  }
}
