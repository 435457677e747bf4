package io.github.fastfields.runtime.backend;

/**
 * Chooses the back end. In {@link Backend} itself, this could deadlock with a subclass's first use.
 */
public final class Backends {
  /** The JDK's internal Unsafe where it is exported to the runtime, as the agent does. */
  public static final Backend CURRENT =
      InternalBackend.isExported() ? new InternalBackend() : new UnsafeBackend();

  private Backends() {}
}
