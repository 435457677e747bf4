package io.github.fastfields.transformers.testing;

/** Runs code where there is no room for it. */
public final class FullStack {
  private static final int STACK_BYTES = 256 * 1024;

  private FullStack() {}

  /** Overflows a stack, and tries an action in every frame on the way back, until it has room. */
  public static void runAtEveryDepth(Runnable action) throws InterruptedException {
    Thread thread = new Thread(null, () -> descend(action), "full stack", STACK_BYTES);
    thread.start();
    thread.join();
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void descend(Runnable action) {
    try {
      descend(action);
    } catch (StackOverflowError full) {
      action.run();
    }
  }
}
