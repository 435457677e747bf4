package io.github.fastfields.transformers.rules.unsafe.contained;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.testing.Compiled;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnsafeErasureTest {
  private static final String LIBRARY =
      """
      import java.lang.reflect.Field;
      import sun.misc.Unsafe;

      public class Library implements java.util.concurrent.Callable<Object>, java.io.Serializable {
        private static final Unsafe U = fetch();
        private static final long COUNT;
        volatile long count;

        static {
          try {
            COUNT = U.objectFieldOffset(Library.class.getDeclaredField("count"));
          } catch (NoSuchFieldException e) {
            throw new AssertionError(e);
          }
        }

        private static Unsafe fetch() {
          try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
          } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
          }
        }

        public Object call() {
          U.getAndAddLong(this, COUNT, 2);
          return more() + " " + count + " " + java.io.ObjectStreamClass.lookup(Library.class).getSerialVersionUID();
        }

        %s
      }
      """;

  private static final String NOTHING_MORE = "Object more() { return 1; }";

  @TempDir Path folder;

  private Compiled rewrite(int release, String members) throws Exception {
    Path source = Files.writeString(folder.resolve("Library.java"), LIBRARY.formatted(members));
    run("javac", "-source", "" + release, "-target", "" + release, "-g", "-proc:none", "" + source);
    Compiled compiled = new Compiled(folder, "default");
    assertThat(compiled.callAfter("Library")).isEqualTo(compiled.callBefore("Library"));
    assertThat(compiled.sites()).anyMatch(site -> site.outcome() == Outcome.DIRECT);
    compiled.assertVerifies();
    return compiled;
  }

  private static String run(String tool, String... arguments) {
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments))
        .as("%s", printed)
        .isZero();
    return printed.toString();
  }

  private String modulesNeededBy(Compiled compiled) throws IOException {
    Path out = Files.createDirectories(folder.resolve("out"));
    for (var each : compiled.classes().entrySet()) {
      Files.write(out.resolve(each.getKey() + ".class"), each.getValue());
    }
    // The summary has a line "out -> module" for each. Other forms analyse those modules too.
    return run("jdeps", "-summary", out.toString()).replace("out -> ", "").strip();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 17})
  void theCodeThatFetchesUnsafeGoesWithItsField(int release) throws Exception {
    Compiled compiled = rewrite(release, NOTHING_MORE);

    assertThat(modulesNeededBy(compiled)).isEqualTo("java.base");
    assertThat(new String(compiled.classes().get("Library"), ISO_8859_1))
        .doesNotContain("Unsafe", "setAccessible", "\0\1U");
  }

  @Test
  void aNestIsErasedAsAWhole() throws Exception {
    Compiled compiled =
        rewrite(
            17,
            """
            static class Adder {
              static long add(Library to) { U.fullFence(); return U.getAndAddLong(to, COUNT, 3); }
            }
            Object more() { return Adder.add(this); }
            """);

    assertThat(modulesNeededBy(compiled)).isEqualTo("java.base");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Object more() { return U.pageSize(); }",
        "Object more() { return U.getClass().getName(); }",
        "Object more() { return U != null; }",
        "Object more() { Object any = U; return any instanceof String; }",
        "Object more() { return java.util.List.of(U).get(0).getClass(); }",
        "Object more() { return Unsafe.class.getName(); }",
        "static Unsafe shared() { return U; } Object more() { return 1; }",
        "static class Inner { int size = U.pageSize(); } Object more() { return new Inner().size; }",
        "Object more() { java.util.function.Supplier<Object> s = () -> U; return s.get().getClass(); }",
        "Object more() { try { return getClass().getDeclaredField(\"U\").getType(); } catch (Exception e) { return e; } }",
        "Object more() { try { return ((Unsafe) (Object) \"\") == null; } catch (ClassCastException e) { return 0; } }"
      })
  void anUnsafeThatAnythingMayNeedStays(String members) throws Exception {
    assertThat(modulesNeededBy(rewrite(17, members))).contains("jdk.unsupported");
  }
}
