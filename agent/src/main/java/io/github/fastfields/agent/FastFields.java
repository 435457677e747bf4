package io.github.fastfields.agent;

import net.bytebuddy.agent.ByteBuddyAgent;

/** Starts the agent from inside a program, for tests and embedded use. */
public final class FastFields {
  private FastFields() {}

  /** Starts the agent with its default options, unless it is running. */
  public static void install() {
    install("");
  }

  /**
   * Starts the agent. Call it before the libraries that use Unsafe are initialised.
   *
   * @param options as after {@code -javaagent:fastfields.jar=}
   * @throws IllegalArgumentException if the options are wrong
   * @throws IllegalStateException if this JVM is older than Java 17, or cannot be attached to
   */
  public static void install(String options) {
    if (Premain.jdkIsTooOld()) {
      throw new IllegalStateException("fastfields: " + Premain.tooOld());
    }
    Premain.start(options, ByteBuddyAgent.install(), true);
  }
}
