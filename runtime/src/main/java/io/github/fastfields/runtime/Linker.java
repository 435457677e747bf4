package io.github.fastfields.runtime;

import io.github.fastfields.runtime.link.DirectField;
import io.github.fastfields.runtime.link.Site;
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
   * @param name {@code field} for the constants of a direct site, and otherwise the name of the
   *     Unsafe method that a linked site calls
   * @param description of the field or the site: a string of parts joined by dots
   * @return an array of the field's offset, class and VarHandle, or the site's {@code CallSite}
   */
  public static Object link(
      MethodHandles.Lookup caller, String name, @Nullable MethodType type, Object description) {
    String[] parts = ((String) description).split("\\.", -1);
    return name.equals("field")
        ? DirectField.constants(caller, parts[0], parts[1], parts[2])
        : Site.link(caller.lookupClass(), name, parts);
  }
}
