package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An offset that may get out of Java must be real. */
class OffsetFlowTest extends Workspace {
  private static final String OFFSETS =
      """
      package lib;
      public class Offsets {
        %s
        public static long of(java.lang.reflect.Field field) { return U.objectFieldOffset(field); }
        public static long read(Object o, long at) { return U.getLong(o, at); }
      }
      """
          .formatted(Programs.GET_UNSAFE);

  private static final String USER =
      """
      package app;
      %s
      class User {
        interface Sink { void take(long at); }
        static class Base { long inherited; }
        static class Heir extends Base implements Sink { public void take(long at) { poke(this, at); } }
        static long[] table;
        static Long boxed;
        static native void poke(Object o, long at);
        static native void pokeAll(long[] at);
        static void run(Object o, Heir heir, Sink sink) throws Throwable {
          long at = lib.Offsets.of(null);
          %s;
        }
      }
      """;

  /** The helper that asks for the offset lies in another jar than the code that uses it. */
  private Path[] jarsWith(String use) throws IOException {
    String imports = use.startsWith("Unsafe") ? "import jdk.internal.misc.Unsafe;" : "";
    Map<String, byte[]> classes = Programs.compile(OFFSETS, USER.formatted(imports, use));
    Path helper = Zip.of(Programs.only("lib/Offsets.class", classes)).write(home.resolve("h.jar"));
    classes.remove("lib/Offsets.class");
    return new Path[] {helper, Zip.of(classes).write(home.resolve("user.jar"))};
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | poke(o, at)
          true  | poke(o, (int) at + 4)
          true  | sink.take(at)
          true  | heir.inherited = at; poke(o, ((Base) o).inherited)
          true  | table = new long[] {at}; poke(o, table[0])
          true  | pokeAll(new long[] {at})
          true  | boxed = at; poke(o, boxed)
          true  | Unsafe.getUnsafe().putInt(o, at, 1)
          true  | Class.forName("jdk.internal.misc.Unsafe").getMethod("getInt").invoke(o, o, at)
          true  | o = Class.forName("jdk.internal.misc.Unsafe"); ((java.lang.invoke.MethodHandle) o).invoke(o, at)
          false | poke(o, lib.Offsets.read(o, at))
          false | System.out.println(at); poke(o, 8)
          false | heir.inherited = at; poke(o, table[0])
          """)
  void aQueryIsGuardedIfItsAnswerMayLeave(boolean leaves, String use) throws IOException {
    Rewrite rewrite = rewrite(jarsWith(use));

    assertThat(noticesOf(rewrite.report()))
        .isEqualTo(leaves ? List.of("lib.Offsets offsets-may-leave") : List.of());
    assertThat(Check.of(rewrite.report(), null).passed()).isEqualTo(!leaves);
    assertThat(
            Zip.read(out.resolve("h.jar")).values().stream()
                .anyMatch(bytes -> new String(bytes, ISO_8859_1).contains("real-offset")))
        .isEqualTo(leaves);
    assertStable(rewrite);
  }

  @Test
  void aJarThatWasRewrittenAloneIsGuardedWhenItMeetsItsUser() throws IOException {
    Path[] jars = jarsWith("poke(o, at)");
    assertThat(noticesOf(rewrite(jars[0]).report())).isEmpty();

    OFFLINE.rewrite(List.of(out.resolve("h.jar"), jars[1]), home.resolve("both"));

    assertThat(noticesOf(scan(home.resolve("both/h.jar"))))
        .containsExactly("lib.Offsets offsets-may-leave");
  }

  @Test
  void onlyTheJarThatGetsAGuardIsTransformedTwice() throws IOException {
    Path[] jars = jarsWith("poke(o, at)");
    List<String> visited = new ArrayList<>();

    new Offline(Options.DEFAULT, DEFAULTS, (jar, done, all) -> visited.add(jar))
        .scan(List.of(jars));

    assertThat(visited).map(Path::of).containsExactly(jars[0], jars[1], jars[0]);
  }

  @Test
  void anOffsetIsFollowedBetweenNestedJarsInAnyOrder() throws IOException {
    Path[] jars = jarsWith("sink.take(at)");
    Path war =
        new Zip()
            .add("WEB-INF/lib/user.jar", Files.readAllBytes(jars[1]))
            .stored("WEB-INF/lib/h.jar", Files.readAllBytes(jars[0]))
            .write(home.resolve("a.war"));

    rewrite(war);

    Path helper = Files.write(jars[0], Zip.read(out.resolve("a.war")).get("WEB-INF/lib/h.jar"));
    assertThat(noticesOf(scan(helper))).containsExactly("lib.Offsets offsets-may-leave");
  }

  @Test
  void withTheInternalApiOffsetsAreReal() throws IOException {
    assertThat(noticesOf(INTERNAL_API.scan(List.of(jarsWith("poke(o, at)"))))).isEmpty();
  }

  private static List<String> noticesOf(Report report) {
    return report.inputs().stream()
        .map(Input::notices)
        .flatMap(List::stream)
        .map(notice -> notice.className() + " " + notice.reason().code())
        .toList();
  }
}
