package io.github.fastfields.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.OriginNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells which origins are one jar, since each JVM of a fleet may have its copy at another path. A
 * jar goes by its checksum. One that has none, as in reports of earlier releases, goes by its
 * coordinates and its file name, if one of the two tells its version. All else goes by its path,
 * and a scan's relative one may be the end of a run's.
 */
final class SameJar {
  /** A version or a long hash in a jar's name. Each JVM that unpacks a jar may add its own UUID. */
  private static final Pattern TELLING_NAME =
      Pattern.compile("(?is).*(-\\d+\\.\\d|\\*).*\\.[jwe]ar|.*\\p{XDigit}{32}.*");

  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private record Identity(String name, @Nullable String coordinates, @Nullable String checksum) {
    String fileName() {
      return OriginNames.fileName(name);
    }

    /** Whether the other could be this jar, and says more of it. */
    boolean isVaguerThan(Identity other) {
      if (checksum == null && coordinates == null && other.name.endsWith("/" + name)) {
        return true;
      }
      return checksum == null
          && name.equals(other.name)
          && (coordinates == null
              ? other.coordinates != null || other.checksum != null
              : coordinates.equals(other.coordinates) && other.checksum != null);
    }
  }

  /** The first in the alphabet of each jar's origins, so that the order of files does not show. */
  private final Map<Identity, String> firstOrigins = new HashMap<>();

  private final Map<Identity, String> shown = new HashMap<>();

  /** Call it for the inputs of every report, before {@link #originsFor}. */
  void learn(Input input) {
    firstOrigins.merge(
        identityOf(input), input.origin(), BinaryOperator.minBy(Comparator.naturalOrder()));
  }

  /** Gives the origin in the merged report for each origin of a report with these inputs. */
  UnaryOperator<String> originsFor(List<Input> inputs) {
    if (shown.isEmpty()) {
      chooseOrigins();
    }
    Map<String, String> origins = new HashMap<>();
    inputs.forEach(
        input ->
            origins.put(input.origin(), shown.getOrDefault(identityOf(input), input.origin())));
    return origin -> origins.getOrDefault(origin, origin);
  }

  private void chooseOrigins() {
    Map<String, List<Identity>> byName =
        firstOrigins.keySet().stream().collect(groupingBy(Identity::fileName));
    Map<String, String> byJar = new HashMap<>();
    Set<String> taken = new HashSet<>();
    List<Map.Entry<Identity, String>> all = new ArrayList<>(firstOrigins.entrySet());
    all.sort(
        Map.Entry.<Identity, String>comparingByValue()
            .thenComparing(entry -> entry.getKey().toString()));
    for (Map.Entry<Identity, String> entry : all) {
      String key = keyOf(entry.getKey(), byName.getOrDefault(entry.getKey().fileName(), List.of()));
      if (!byJar.containsKey(key)) {
        // Containers have different jars at one path.
        String origin = entry.getValue();
        for (int number = 2; !taken.add(origin); number++) {
          origin = entry.getValue() + " (" + number + ")";
        }
        byJar.put(key, origin);
      }
      shown.put(entry.getKey(), byJar.get(key));
    }
  }

  /** A jar that is known in part is taken for the one namesake that it can be, if there is one. */
  private static String keyOf(Identity jar, List<Identity> namesakes) {
    if (jar.checksum() != null) {
      return jar.checksum();
    }
    Set<String> candidates =
        namesakes.stream()
            .filter(jar::isVaguerThan)
            .map(other -> keyOf(other, namesakes))
            .collect(toSet());
    return candidates.size() == 1 ? candidates.iterator().next() : jar.toString();
  }

  private static Identity identityOf(Input input) {
    String name = UUID.matcher(OriginNames.fileName(input.origin())).replaceAll("*");
    boolean isTelling = input.coordinates() != null || TELLING_NAME.matcher(name).matches();
    return new Identity(isTelling ? name : input.origin(), input.coordinates(), input.checksum());
  }
}
