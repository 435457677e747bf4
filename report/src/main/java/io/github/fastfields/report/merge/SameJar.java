package io.github.fastfields.report.merge;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.model.Report;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Tells which origins are one jar. Each JVM of a fleet may have its copy at another path, so a jar
 * goes by its file name, and also by its coordinates if that name has no version. A folder goes by
 * its path. A UUID in a name is ignored, since each JVM that unpacks a jar makes up its own, and a
 * name with a long hash in it is taken for a jar's, as in a store of blobs.
 */
final class SameJar {
  private static final Pattern ARCHIVE = Pattern.compile("(?is).*\\.[jwe]ar");
  private static final Pattern VERSIONED = Pattern.compile("-\\d+\\.\\d");

  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern HASH = Pattern.compile("\\p{XDigit}{32}");

  /** The first in the alphabet of each jar's origins, so that the order of files does not show. */
  private final Map<String, String> shown = new HashMap<>();

  /** Gives what each origin of this report is known by, until {@link #originOf} undoes it. */
  UnaryOperator<String> keysFor(Report report) {
    Map<String, String> coordinates = new HashMap<>();
    for (Input input : report.inputs()) {
      coordinates.put(input.origin(), Objects.requireNonNullElse(input.coordinates(), ""));
    }
    Map<String, String> keys = new HashMap<>();
    return origin ->
        keys.computeIfAbsent(origin, unused -> keyOf(origin, coordinates.getOrDefault(origin, "")));
  }

  private String keyOf(String origin, String coordinates) {
    String name = UUID.matcher(OriginNames.fileName(origin)).replaceAll("*");
    String key = origin;
    if (ARCHIVE.matcher(name).matches() || HASH.matcher(name).find()) {
      key = VERSIONED.matcher(name).find() ? name : name + " " + coordinates;
    }
    shown.merge(key, origin, BinaryOperator.minBy(Comparator.naturalOrder()));
    return key;
  }

  String originOf(String key) {
    return Objects.requireNonNull(shown.get(key));
  }
}
