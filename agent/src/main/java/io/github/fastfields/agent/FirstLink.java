package io.github.fastfields.agent;

/**
 * A JVM's first {@code invokedynamic} initialises JDK classes. On a nearly full stack that fails,
 * and leaves them uninitialisable, so a linked site must not be the first. Not for use outside
 * fastfields.
 */
public final class FirstLink {
  private FirstLink() {}

  /** Call it while no class is being transformed. */
  public static void rehearse() {
    Runnable nothing = () -> {};
    nothing.run();
  }
}
