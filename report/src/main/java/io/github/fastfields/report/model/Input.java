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

  /**
   * A use of Unsafe that has no call to rewrite: by reflection, or in generated code. One whose
   * reason survives deny is only a remark.
   *
   * @param members the members of Unsafe that it concerns, joined by commas; often empty
   */
  public record Notice(String className, Reason reason, String members) {
    public static final Reason BY_REFLECTION =
        new Reason(
            "unsafe-by-reflection",
            "This class looks up a refused Unsafe method by name, so there is no call to rewrite.",
            "Run with the agent, which serves calls by reflection and by method handle.");
    public static final Reason DEPRECATED_MEMBER =
        new Reason(
            "deprecated-member",
            "Deny allows these members of Unsafe, but they will be removed.",
            "After the removal, run with the agent, which puts them back.",
            true);
    public static final Reason OFFSETS_MAY_LEAVE =
        new Reason(
            "offsets-may-leave",
            "This jar asks for offsets and also names JVMCI or the internal Unsafe. Without the agent, an offset computed under deny could corrupt memory there.",
            "Run with the agent, or rewrite with --use-internal-api: both give real offsets.",
            true);

    public Notice(String className, Reason reason) {
      this(className, reason, "");
    }
  }
}
