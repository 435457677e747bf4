package io.github.fastfields.runtime;

import io.github.fastfields.runtime.site.ArrayFastPath;
import io.github.fastfields.runtime.site.DirectField;
import io.github.fastfields.runtime.site.LinkedSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The one entry point of rewritten code, which keeps working in every later release. Nothing else
 * in this jar is meant to be called from outside fastfields.
 */
public final class Linker {
  private Linker() {}

  /**
   * Serves a companion class.
   *
   * @param name {@code field} or {@code array} for an array of constants; {@code usual} for the
   *     {@code CallSite} that guards a companion's own array access; and otherwise the name of the
   *     Unsafe method that a linked site calls, for its {@code CallSite}
   * @param description of the field, array or site: a string of parts joined by dots
   */
  public static Object link(
      MethodHandles.Lookup caller, String name, @Nullable MethodType type, Object description) {
    String[] parts = ((String) description).split("\\.", -1);
    return switch (name) {
      case "field" -> DirectField.constants(caller, parts);
      case "array" -> ArrayFastPath.constants(parts[0], parts[1]);
      case "usual" -> ArrayFastPath.link(caller.lookupClass(), parts);
      default -> LinkedSite.link(caller.lookupClass(), name, parts);
    };
  }
}
