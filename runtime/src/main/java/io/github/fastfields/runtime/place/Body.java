package io.github.fastfields.runtime.place;

import org.jspecify.annotations.Nullable;

/**
 * The slow path's code for one form and operation, which takes its handle as an argument. It has a
 * method for each CallShape, and a subclass overrides that of its operation.
 */
public abstract class Body {
  public long bits(@Nullable Object base, long offset, long first, long second, Object handle) {
    throw new AbstractMethodError();
  }

  public @Nullable Object reference(
      @Nullable Object base,
      long offset,
      @Nullable Object first,
      @Nullable Object second,
      Object handle) {
    throw new AbstractMethodError();
  }

  public long copy(
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes,
      Object handle) {
    throw new AbstractMethodError();
  }
}
