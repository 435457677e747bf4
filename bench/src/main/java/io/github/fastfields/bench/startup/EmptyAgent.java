package io.github.fastfields.bench.startup;

/** An agent that does nothing. */
public final class EmptyAgent {
  private EmptyAgent() {}

  public static void premain(String options) {}
}
