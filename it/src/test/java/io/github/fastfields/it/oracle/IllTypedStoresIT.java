package io.github.fastfields.it.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.oracle.Place.Value;
import io.github.fastfields.it.oracle.Subject.Way;
import io.github.fastfields.it.support.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Unsafe can store what a type forbids: a 2 in a {@code boolean}, or a marker of another class in a
 * typed field. Every kind of access must then answer as Unsafe's does, cold and hot.
 */
@Tag("long")
class IllTypedStoresIT {
  private static final String SHARED =
      Place.SHARED
          + """
          final class Marker {
            static final Object ONE = new Marker();
          }

          final class %s {
            static void storeBoolean(Object base, long offset, int round) {
              Main.U.putByte(base, offset, (byte) (round %% 2 == 0 ? 2 : 0x80));
            }

            static void storeObject(Object base, long offset, int round) {
              Main.U.putObjectVolatile(base, offset, Marker.ONE);
            }
          }
          """
              .formatted(Subject.PERMITTED);

  /** Each answer has one letter for each distinct result: true, false or thrown. */
  private static final String STORE_AND_ASK =
      """
      static boolean ask($B base, long offset) {
        return $question;
      }

      static String answers($B base, int rounds) {
        java.util.Set<Character> seen = new java.util.TreeSet<>();
        for (int round = 0; round < rounds; round++) {
          Permitted.store$T(base, OFFSET, round);
          try {
            seen.add(ask(base, OFFSET) ? 't' : 'f');
          } catch (RuntimeException thrown) {
            seen.add('x');
          }
        }
        return seen.toString();
      }

      static void run(String name) {
        $B base = $new;
        System.out.println(name + " cold: " + answers(base, 1000));
        System.out.println(name + " hot: " + answers(base, 7000));
      }
      """;

  private static final Map<String, String> OF_BOOLEAN =
      Map.of("get", "Main.U.getBoolean($at)", "getVolatile", "Main.U.getBooleanVolatile($at)");

  private static final Map<String, String> OF_REFERENCE =
      Map.of(
          "get", "Main.U.getObject($at) instanceof Marker",
          "getVolatile", "Main.U.getObjectVolatile($at).getClass() == Marker.class",
          "getAndSet", "Main.U.getAndSetObject($at, null) instanceof Marker",
          "compareAndSwap", "Main.U.compareAndSwapObject($at, Marker.ONE, null)");

  private static final Map<Jdk, Map<String, String>> real = new EnumMap<>(Jdk.class);
  private static Subject subject;

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    Map<String, String> cases = new LinkedHashMap<>();
    for (Place place : Place.values()) {
      for (Value value : List.of(Value.BOOLEAN, Value.REFERENCE)) {
        if (place.holds(value)) {
          (value == Value.BOOLEAN ? OF_BOOLEAN : OF_REFERENCE)
              .forEach(
                  (access, question) ->
                      cases.put(
                          place + " " + value + " " + access,
                          place.fill(STORE_AND_ASK.replace("$question", question), value)));
        }
      }
    }
    subject = new Subject(folder, SHARED, cases);
  }

  @ParameterizedTest
  @CsvSource({
    "AGENT, JDK_25",
    "AGENT_LINKING, JDK_25",
    "REWRITTEN, JDK_17",
    "REWRITTEN, JDK_25",
    "SELF_CONTAINED, JDK_17",
    "SELF_CONTAINED, JDK_25"
  })
  void everyAccessAnswersAsUnsafeDoes(Way way, Jdk jdk) throws Exception {
    if (!real.containsKey(jdk)) {
      real.put(jdk, subject.run(Way.REAL_UNSAFE, jdk));
    }
    Map<String, String> expected = real.get(jdk);
    Map<String, String> actual = subject.run(way, jdk);

    List<String> compared = new ArrayList<>(expected.keySet());
    // Where C2 trusts the declared type, Unsafe's own answer changes, so no program relies on it.
    compared.removeIf(
        name -> !expected.get(name).equals(expected.get(name.replace("hot", "cold"))));
    assertThat(compared).hasSizeGreaterThan(expected.size() * 3 / 4);
    assertThat(compared)
        .filteredOn(name -> !expected.get(name).equals(actual.get(name)))
        .map(name -> name + " is " + actual.get(name) + ", not " + expected.get(name))
        .isEmpty();
  }
}
