package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffsetHelpersTest extends Workspace {
  private static final String HELPER =
      """
      package lib;
      %s class Offsets {
        %s
        %s static long of(Class<?> type, String name) { return find(type, name); }
        private static long find(Class<?> type, String name) {
          try { return U.objectFieldOffset(type.getDeclaredField(name)); }
          catch (NoSuchFieldException e) { throw new AssertionError(e); }
        }
      }
      """;

  private static final String COUNTER =
      """
      package lib;
      public class Counter {
        private static final long COUNT = Offsets.of(Counter.class, "count");
        private volatile int count = 41;
        public static String run() {
          Counter counter = new Counter();
          Offsets.U.getAndAddInt(counter, COUNT, 1);
          return "count " + counter.count;
        }
        %s
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | ''     | ''        | ''
          true  | public | ''        | ''
          true  | ''     | public    | ''
          true  | ''     | ''        | static long unused(String n) { return Offsets.of(null, n); }
          false | public | public    | ''
          false | public | protected | ''
          false | ''     | public    | public static class Heir extends Offsets {}
          false | ''     | ''        | public static long at(String n) { return Offsets.of(null, n); }
          false | ''     | ''        | static final long SHARED = Offsets.of(Counter.class, "count");
          false | ''     | ''        | java.util.function.ToLongBiFunction<Class<?>, String> f = Offsets::of;
          false | ''     | ''        | Object byName() throws Exception { return Offsets.class.getMethod("of"); }
          """)
  void aHelperPassesTheCheckOnlyIfNothingCanCallIt(
      boolean passes, String classAccess, String methodAccess, String member) throws Exception {
    String helper = HELPER.formatted(classAccess, Programs.GET_UNSAFE, methodAccess);
    Path jar =
        Zip.of(Programs.compile(helper, COUNTER.formatted(member))).write(home.resolve("a.jar"));

    Report report = CONTAINED.rewrite(List.of(jar), out).report();

    assertThat(Programs.runCounter(out.resolve("a.jar"))).isEqualTo("count 42");
    assertThat(report.sites())
        .filteredOn(site -> site.outcome() == Outcome.KEPT)
        .extracting(site -> site.decision().reason().code())
        .containsExactly(passes ? "helper-not-called" : "queried-field-not-proven");
    assertThat(Check.of(report, null).passed()).isEqualTo(passes);
    Report ofOutput = CONTAINED.scan(List.of(out.resolve("a.jar")));
    assertThat(Check.of(ofOutput, null).passed()).isEqualTo(passes);
  }
}
