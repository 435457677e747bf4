package io.github.fastfields.report.model;

import io.github.fastfields.transformers.model.Reason;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A jar or folder that classes came from, whether or not it has sites.
 *
 * @param origin what its sites and failures give as their origin
 * @param coordinates {@code group:artifact:version}, where it has them
 * @param flags the JVM flags that its rewritten classes need without the agent
 * @param checksum of a jar's bytes, where they could be read
 * @param path the dependencies by which a build came to it, from the project to the jar itself
 */
public record Input(
    String origin,
    @Nullable String coordinates,
    List<String> flags,
    List<Notice> notices,
    @Nullable String checksum,
    List<String> path) {

  public Input(
      String origin, @Nullable String coordinates, List<String> flags, List<Notice> notices) {
    this(origin, coordinates, flags, notices, null, List.of());
  }

  /** An input without flags or notices. It has coordinates if the origin is the path of a jar. */
  public static Input of(String origin) {
    File file = new File(origin);
    return new Input(
        origin, file.isFile() ? Coordinates.of(file.toPath()) : null, List.of(), List.of());
  }

  /** This input with the checksum of the jar at its origin, which is read now. */
  public Input withChecksum() {
    return new Input(origin, coordinates, flags, notices, JarChecksum.of(origin), path);
  }

  Input withNotice(Notice more) {
    List<Notice> all = Stream.concat(notices.stream(), Stream.of(more)).toList();
    return new Input(origin, coordinates, flags, all, checksum, path);
  }

  Input withPath(List<String> other) {
    return new Input(origin, coordinates, flags, notices, checksum, other);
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
            "Run with the agent, which handles calls by reflection and by method handle.");
    public static final Reason NOT_SOUGHT =
        new Reason(
            "unsafe-rule-off",
            "The rule 'unsafe' was off, so calls of Unsafe were not looked for.",
            "Add 'unsafe' to the rules.");
    public static final Reason DEPRECATED_MEMBER =
        new Reason(
            "deprecated-member",
            "Deny allows these members of Unsafe, but they will be removed.",
            "After the removal, run with the agent, which puts them back.",
            true);

    public Notice(String className, Reason reason) {
      this(className, reason, "");
    }
  }
}
