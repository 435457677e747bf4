package io.github.fastfields.report.model;

import io.github.fastfields.transformers.model.Reason;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A jar or folder that classes came from, whether or not it has sites.
 *
 * @param origin what its sites and failures give as their origin
 * @param coordinates {@code group:artifact:version}, where it has them
 * @param flags the JVM flags that its rewritten classes need without the agent
 */
public record Input(
    String origin, @Nullable String coordinates, List<String> flags, List<Notice> notices) {

  /** An input without flags or notices. It has coordinates if the origin is the path of a jar. */
  public static Input of(String origin) {
    String coordinates;
    try {
      Path path = Path.of(origin);
      coordinates = Files.isRegularFile(path) ? Coordinates.of(path) : null;
    } catch (InvalidPathException notAPath) {
      coordinates = null;
    }
    return new Input(origin, coordinates, List.of(), List.of());
  }

  /** A use of Unsafe that has no call to rewrite: by reflection, or in generated code. */
  public record Notice(String className, Reason reason) {}
}
