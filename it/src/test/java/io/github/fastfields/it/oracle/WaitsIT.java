package io.github.fastfields.it.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.oracle.Place.Value;
import io.github.fastfields.it.oracle.Subject.Way;
import io.github.fastfields.it.support.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A loop on a plain read breaks the memory model. But where it ends on Unsafe, because the compiler
 * leaves the read in the loop, programs rely on that, and it must end with fastfields too.
 */
@Tag("long")
class WaitsIT {
  /** A loop whose read is hoisted gives up. If that was before the write, it is tried again. */
  private static final String WAIT =
      """
      static volatile boolean waiting;
      static volatile boolean written;
      static boolean ended;
      static boolean gaveUpAfterWrite;

      static boolean isUnset($B base, long offset) {
        return Main.U.get$T($at) == $unset;
      }

      static boolean await($B base, long offset, long limit) {
        for (long spins = 0; $test; spins++) {
          if (spins >= limit) {
            return false;
          }
        }
        return true;
      }

      static void run(String name) throws InterruptedException {
        $B base = $new;
        for (int call = 0; call < 2000; call++) {
          Main.U.put$TVolatile(base, OFFSET, call % 4 == 0 ? $set : $unset);
          await(base, OFFSET, 40);
        }
        for (int attempt = 0; attempt < 5 && !ended && !gaveUpAfterWrite; attempt++) {
          Main.U.put$TVolatile(base, OFFSET, $unset);
          waiting = written = false;
          Thread waiter = new Thread() {
            public void run() {
              waiting = true;
              ended = await(base, OFFSET, 200_000_000L);
              gaveUpAfterWrite = written;
            }
          };
          waiter.start();
          while (!waiting) {
            Thread.yield();
          }
          Thread.sleep(3);
          Main.U.put$TVolatile(base, OFFSET, $set);
          written = true;
          waiter.join();
        }
        System.out.println(name + ": " + (ended ? "ended" : "never saw the write"));
      }
      """;

  private static Subject forC2;
  private static Subject forC1;

  @BeforeAll
  static void compile(@TempDir Path c2, @TempDir Path c1) throws IOException {
    forC2 = new Subject(c2, Place.SHARED, cases(false));
    forC1 = new Subject(c1, Place.SHARED, cases(true));
  }

  /** C1 hoists no read of Unsafe, so it gets the places at which C2 does. */
  private static Map<String, String> cases(boolean knownToC2) {
    Map<String, String> cases = new LinkedHashMap<>();
    for (Place place : Place.values()) {
      for (Value value : Value.values()) {
        if (place.holds(value) && place.isKnownToC2() == knownToC2) {
          String name = place + " " + value;
          cases.put(name, waitOn(place, value, "Main.U.get$T($at) == $unset"));
          if (value == Value.INT) {
            cases.put(name + " in a wrapper", waitOn(place, value, "isUnset(base, offset)"));
          }
        }
      }
    }
    return cases;
  }

  private static String waitOn(Place place, Value value, String test) {
    String[] setAndUnset =
        switch (value) {
          case INT -> new String[] {"1", "0"};
          case BOOLEAN -> new String[] {"true", "false"};
          case REFERENCE -> new String[] {"new Cell()", "null"};
        };
    String members = WAIT.replace("$test", test);
    return place.fill(
        members.replace("$set", setAndUnset[0]).replace("$unset", setAndUnset[1]), value);
  }

  @ParameterizedTest
  @CsvSource({
    "REAL_UNSAFE, JDK_25",
    "AGENT, JDK_25",
    "AGENT_STRICT, JDK_25",
    "REWRITTEN, JDK_25",
    "REWRITTEN, JDK_17",
    "SELF_CONTAINED, JDK_17"
  })
  void everyWaitEndsUnderC2(Way way, Jdk jdk) throws Exception {
    assertAllEnded(forC2.run(way, jdk), cases(false));
  }

  @ParameterizedTest
  @EnumSource(names = {"REAL_UNSAFE", "AGENT", "AGENT_LINKING", "SELF_CONTAINED"})
  void everyWaitEndsUnderC1(Way way) throws Exception {
    assertAllEnded(forC1.run(way, Jdk.JDK_25, "-XX:TieredStopAtLevel=1"), cases(true));
  }

  private static void assertAllEnded(Map<String, String> answers, Map<String, String> cases) {
    assertThat(answers).containsOnlyKeys(cases.keySet());
    answers.values().removeIf("ended"::equals);
    assertThat(answers.keySet()).as("the waits that never saw the write").isEmpty();
  }
}
