package io.github.fastfields.it.agent.programs;

import io.github.fastfields.runtime.host.Headroom;

/**
 * Checks for stack space at every depth of a full stack, before the JVM has traced a frame of the
 * JDK.
 */
public final class TightTraces {
  private TightTraces() {}

  @SuppressWarnings("InfiniteRecursion")
  private static void overflow() {
    try {
      overflow();
    } catch (StackOverflowError full) {
      Headroom.require();
    }
  }

  public static void main(String[] args) throws Exception {
    // Has the probe compiled.
    for (int i = 0; i < 1000; i++) {
      Headroom.require();
    }
    // The smallest stack, so that a trace reaches Thread.run at its bottom.
    Thread thread = new Thread(null, TightTraces::overflow, "tight", 1);
    thread.start();
    thread.join();
    System.out.println(Thread.currentThread().getStackTrace().length > 0 ? "traces work" : "");
  }
}
