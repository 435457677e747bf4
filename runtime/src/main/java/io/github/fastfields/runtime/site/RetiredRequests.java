package io.github.fastfields.runtime.site;

import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers what only jars from release 0.2 and earlier ask. Each request was for a short cut, and
 * each answer says that there is none, so those sites run linked.
 */
public final class RetiredRequests {
  private RetiredRequests() {}

  /** The answer, or null for any other request. */
  public static @Nullable Object answer(String name, @Nullable MethodType type) {
    return switch (name) {
      case "field" -> new @Nullable Object[] {DirectField.NOWHERE, null, Void.class};
      case "array" -> new @Nullable Object[] {0L, null, 0};
      // Both are call sites that say whether to take the short cut.
      case "usual", "prepared" ->
          new ConstantCallSite(MethodHandles.empty(Objects.requireNonNull(type)));
      default -> null;
    };
  }
}
