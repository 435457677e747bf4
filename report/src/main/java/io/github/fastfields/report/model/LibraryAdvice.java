package io.github.fastfields.report.model;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to make one library stop using Unsafe: an entry of {@code advice.json}.
 *
 * @param library {@code group:artifact}
 * @param from the first version that it applies to
 * @param before the first version that it no longer applies to
 * @param fromJdk 0 for a way off Unsafe; else the JDK from which the library turns its use of
 *     Unsafe off, and the advice is the way back
 * @param upgrade the version to move to, if that is the way out
 * @param flag the library's own switch, if that is the way out
 * @param note what else the operator must know, as sentences; may be empty
 * @param source where the advice can be checked
 */
public record LibraryAdvice(
    String library,
    String from,
    String before,
    int fromJdk,
    @Nullable String upgrade,
    @Nullable String flag,
    String note,
    String source) {

  private static final List<LibraryAdvice> ALL = load();
  private static final Pattern NUMBERS = Pattern.compile("\\d{1,9}(\\.\\d{1,9}){0,5}");

  private static List<LibraryAdvice> load() {
    try (InputStream in =
        Objects.requireNonNull(LibraryAdvice.class.getResourceAsStream("advice.json"))) {
      String json = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return List.of(new Gson().fromJson(json, LibraryAdvice[].class));
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
  }

  /** Many jars carry no coordinates, and are known by {@code artifact-version.jar} instead. */
  static @Nullable LibraryAdvice find(Input jar, int jdk) {
    String coordinates = jar.coordinates();
    for (LibraryAdvice advice : ALL) {
      String artifact = advice.library.substring(advice.library.indexOf(':') + 1);
      String prefix = coordinates == null ? artifact + "-" : advice.library + ":";
      String name = coordinates == null ? OriginNames.fileName(jar.origin()) : coordinates;
      if (jdk >= advice.fromJdk
          && name.startsWith(prefix)
          && advice.appliesTo(name.substring(prefix.length()))) {
        return advice;
      }
    }
    return null;
  }

  private boolean appliesTo(String version) {
    Matcher numbers = NUMBERS.matcher(version);
    return numbers.lookingAt()
        && compare(numbers.group(), from) >= 0
        && compare(numbers.group(), before) < 0;
  }

  private static int compare(String version, String other) {
    return Arrays.compare(numbersOf(version), numbersOf(other));
  }

  private static int[] numbersOf(String version) {
    return Stream.of(version.split("\\.")).mapToInt(Integer::parseInt).toArray();
  }

  String action() {
    String step =
        upgrade == null ? "Pass " + flag + " to java." : "Upgrade to " + upgrade + " or later.";
    return note.isEmpty() ? step : step + " " + note;
  }
}
