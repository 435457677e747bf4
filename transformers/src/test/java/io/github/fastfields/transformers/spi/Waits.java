package io.github.fastfields.transformers.spi;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Code that runs on a second thread while the first is still in its class's initialiser. */
@SuppressWarnings({"AtomicFieldUpdaterNotStaticFinal", "ClassInitializationDeadlock", "removal"})
final class Waits implements Callable<String> {
  static boolean finishesMeanwhile(Runnable work) {
    Thread worker = new Thread(work);
    worker.start();
    try {
      worker.join(TimeUnit.SECONDS.toMillis(20));
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    return !worker.isAlive();
  }

  static class Node {
    static final Node EMPTY = new Leaf();
    static final boolean FINISHED = finishesMeanwhile(new MakesLeaf());

    volatile int n;
    private final AtomicIntegerFieldUpdater<Node> updater =
        AtomicIntegerFieldUpdater.newUpdater(Node.class, "n"); // constant-handle: kept

    int next() {
      return updater.incrementAndGet(this); // constant-handle: direct
    }
  }

  static final class Leaf extends Node {}

  static final class MakesLeaf implements Runnable {
    @Override
    public void run() {
      new Leaf().next();
    }
  }

  static final class Offsets {
    static final long VALUE = Unsafes.offset(Cell.class, "value");
  }

  static final class Cell implements Runnable {
    static final boolean FINISHED = finishesMeanwhile(new Cell());

    int value;

    @Override
    public void run() {
      Unsafes.UNSAFE.putInt(this, Offsets.VALUE, 1); // unsafe: direct
    }
  }

  @Override
  public String call() {
    return Node.FINISHED + " " + Cell.FINISHED;
  }
}
