package io.github.fastfields.report;

import io.github.fastfields.transformers.Reason;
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

  /**
   * A use of Unsafe that is no instruction, and so no site: by reflection, or in generated code.
   */
  public record Notice(String className, Reason reason) {}
}
