package io.github.fastfields.it.stress.rewritten;

/** Two counters under one lock, in adjacent blocks that become one. */
public final class Guarded {
  private final Object lock = new Object();
  private int first;
  private int second;

  public void incrementBoth() {
    Object held = lock;
    synchronized (held) {
      first++;
    }
    synchronized (held) {
      second++;
    }
  }

  /** The counters as two digits. */
  public int both() {
    synchronized (lock) {
      return 10 * first + second;
    }
  }
}
