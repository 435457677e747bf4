package io.github.fastfields.transformers.compilers.jvm.internal;

import java.util.Objects;

/** Stands for a relocated copy of the class that Kotlin's {@code ==} and null checks call. */
public final class Intrinsics {
  private Intrinsics() {}

  public static boolean areEqual(Object one, Object other) {
    return Objects.equals(one, other);
  }

  public static void checkNotNullExpressionValue(Object value, String expression) {
    Objects.requireNonNull(value, expression);
  }
}
