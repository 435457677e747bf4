package io.github.fastfields.it.load;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import io.github.fastfields.it.subject.TheUnsafe;
import java.util.concurrent.TimeUnit;

/**
 * Runs in a forked JVM: a class's initialiser waits for a thread that uses one of its instances.
 * That thread needs nothing static of the class, and so does not wait in turn.
 */
final class Handover {
  private Handover() {}

  static final class Offsets {
    static final long STATE = TheUnsafe.offsetOf(Service.class, "state");

    private Offsets() {}
  }

  static final class Service implements Runnable {
    static final int STATE_AFTER_WAITING = start(new Service()).state;

    private volatile int state;

    @Override
    public void run() {
      UNSAFE.putIntVolatile(this, Offsets.STATE, 1);
    }
  }

  private static Service start(Service service) {
    Thread thread = new Thread(service);
    thread.setDaemon(true);
    thread.start();
    try {
      thread.join(TimeUnit.SECONDS.toMillis(30));
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return service;
  }

  public static void main(String[] arguments) {
    System.out.println("state " + Service.STATE_AFTER_WAITING);
  }
}
