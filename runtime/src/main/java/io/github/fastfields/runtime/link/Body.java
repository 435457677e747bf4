package io.github.fastfields.runtime.link;

import org.jspecify.annotations.Nullable;

/**
 * The slow path's code for one form and operation, which takes its handle as an argument. It has a
 * method for each CallShape, and a subclass overrides that of its operation.
 */
abstract class Body {
  long bits(@Nullable Object base, long offset, long first, long second, Object handle) {
    throw new AbstractMethodError();
  }

  @Nullable Object reference(
      @Nullable Object base,
      long offset,
      @Nullable Object first,
      @Nullable Object second,
      Object handle) {
    throw new AbstractMethodError();
  }

  long copy(
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes,
      Object handle) {
    throw new AbstractMethodError();
  }
}
