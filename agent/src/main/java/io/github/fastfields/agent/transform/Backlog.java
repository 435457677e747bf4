package io.github.fastfields.agent.transform;

import io.github.fastfields.runtime.host.JdkModules;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The classes that have loaded without the engine, and the right moment to start it for them. */
final class Backlog {
  /** Stands for the bytes of a class that was loaded before the agent. */
  static final byte[] UNSEEN = new byte[0];

  // Start-up is over once few classes load in a period, or after the last period.
  private static final int PERIOD_SECONDS = 2;
  private static final int FEW_CLASSES = 200;
  private static final int PERIODS = 30;

  /** With this many bytes noted the engine is due, and with twice as many no more are noted. */
  private static final long ENOUGH_BYTES =
      Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 64);

  /** The engine is worth no {@code OutOfMemoryError}, at which the JVM may be set to exit. */
  private static final int HEAP_FOR_ENGINE = 12 << 20;

  /** Null once the engine has taken over. */
  private volatile @Nullable PerLoader<byte[]> classes = new PerLoader<>();

  private boolean isEmpty = true;
  private int size;

  /** Racy on purpose: it only tells how busy the program is. */
  private int loads;

  /** Whether a class is the application's: not the JDK's, the agent's, or reflection's. */
  static boolean isApplications(Module module, @Nullable ClassLoader loader) {
    if (module.isNamed()) {
      return !JdkModules.contain(module);
    }
    return loader == null
        || (loader != Backlog.class.getClassLoader()
            && !loader.getClass().getName().equals("jdk.internal.reflect.DelegatingClassLoader"));
  }

  /** Takes an application's class as it loads. */
  void offer(@Nullable ClassLoader loader, String name, byte[] bytes) {
    loads++;
    if (classes != null && Prefilter.passes(bytes)) {
      add(loader, name, bytes);
    }
  }

  synchronized void add(@Nullable ClassLoader loader, String name, byte[] bytes) {
    PerLoader<byte[]> open = classes;
    if (open != null && size < 2 * ENOUGH_BYTES) {
      open.put(loader, name, bytes);
      size += bytes.length;
      if (isEmpty || size >= ENOUGH_BYTES) {
        notifyAll();
      }
      isEmpty = false;
    }
  }

  /** Ends the noting, and gives what was noted. Null if that is nothing. */
  synchronized @Nullable PerLoader<byte[]> close() {
    PerLoader<byte[]> noted = classes;
    classes = null;
    notifyAll();
    return isEmpty ? null : noted;
  }

  /** Returns when the engine is due, or the backlog is closed. */
  synchronized void await() {
    while (classes != null && isEmpty) {
      pause(Long.MAX_VALUE);
    }
    for (int period = 0; period < PERIODS && classes != null && size < ENOUGH_BYTES; period++) {
      int before = loads;
      pause(PERIOD_SECONDS);
      if (loads - before < FEW_CLASSES) {
        break;
      }
    }
    Runtime jvm = Runtime.getRuntime();
    while (classes != null
        && jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() < HEAP_FOR_ENGINE) {
      pause(PERIOD_SECONDS);
    }
  }

  @SuppressWarnings("WaitNotInLoop") // Each caller has the loop.
  private synchronized void pause(long seconds) {
    try {
      TimeUnit.SECONDS.timedWait(this, seconds);
    } catch (InterruptedException ignored) {
      // A program may interrupt every thread that it finds.
    }
  }
}
