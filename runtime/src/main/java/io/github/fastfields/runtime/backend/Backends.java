package io.github.fastfields.runtime.backend;

/** Use {@link Environment}. */
public final class Backends {
  public static final Backend CURRENT =
      InternalBackend.isExported() ? new InternalBackend() : new UnsafeBackend();

  private Backends() {}
}
