package io.github.fastfields.transformers.rules.locking;

import io.github.fastfields.transformers.testing.Transcript;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Adjacent blocks, and what keeps them apart. */
@SuppressWarnings({
  "SynchronizeOnNonFinalField",
  "NonAtomicVolatileUpdate",
  "StaticGuardedByInstance"
})
final class Blocks implements Callable<String> {
  private static final Object SHARED = new Object();
  private static int total;
  private final Object lock = new Object();
  private Object changing = new Object();
  private int count;
  private volatile int published;

  int three(int divisor) {
    synchronized (this) {
      count += 10 / divisor;
    }
    synchronized (this) { // lock-coarsening: direct
      count += 10 / (divisor - 1);
    }
    synchronized (this) { // lock-coarsening: direct
      return count + 10 / (divisor - 2);
    }
  }

  long computingBetween(int n) {
    synchronized (lock) {
      if (n == 0) {
        return -1;
      }
    }
    long next = count * 100_000L + n;
    count++;
    synchronized (lock) { // lock-coarsening: direct
      return next / (n - 1);
    }
  }

  static int nestedInLoop(Object given, int rounds) {
    for (int i = 0; i < rounds; i++) {
      synchronized (given) {
        synchronized (SHARED) {
          total++;
        }
        total *= 2;
        try {
          synchronized (SHARED) { // lock-coarsening: direct
            total /= i;
          }
        } catch (ArithmeticException expected) {
          total += Thread.holdsLock(SHARED) ? 1000 : 1;
        }
      }
    }
    synchronized (Blocks.class) {
      total++;
    }
    synchronized (Blocks.class) { // lock-coarsening: direct
      return total;
    }
  }

  int acrossBackEdge() {
    for (int i = 0; i < 3; i++) {
      synchronized (lock) {
        count++;
      }
    }
    synchronized (lock) {
      return count;
    }
  }

  int onlySometimes(boolean first) {
    if (first) {
      synchronized (lock) {
        count++;
      }
    }
    synchronized (lock) {
      return count;
    }
  }

  boolean otherLock() {
    synchronized (lock) {
      count++;
    }
    synchronized (this) {
      return Thread.holdsLock(lock);
    }
  }

  boolean fieldChanges() {
    synchronized (changing) {
      changing = new Object();
    }
    synchronized (changing) { // lock-coarsening: kept
      return Thread.holdsLock(changing);
    }
  }

  boolean localChanges(Object given) {
    synchronized (given) {
      given = lock;
    }
    synchronized (given) { // lock-coarsening: kept
      return Thread.holdsLock(lock);
    }
  }

  String thingsBetween(int divisor, Blocks other) {
    synchronized (lock) {
      count++;
    }
    boolean held = Thread.holdsLock(lock);
    synchronized (lock) { // lock-coarsening: kept
      count++;
    }
    published++;
    synchronized (lock) { // lock-coarsening: kept
      count++;
    }
    count /= divisor;
    synchronized (lock) { // lock-coarsening: kept
      count++;
    }
    other.count++;
    synchronized (lock) { // lock-coarsening: kept
      return held + " " + published;
    }
  }

  int tooLong(int n) {
    synchronized (lock) {
      count += List.of(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n).size();
    }
    synchronized (lock) { // lock-coarsening: kept
      return count + List.of(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n).size();
    }
  }

  @Override
  public String call() {
    Transcript steps = new Transcript();
    for (int i = 0; i < 4; i++) {
      int n = i;
      steps.add(() -> three(n)).add(() -> computingBetween(n)).add(() -> nestedInLoop(this, n));
      steps.add(this::acrossBackEdge).add(() -> onlySometimes(n > 1)).add(this::otherLock);
      steps.add(this::fieldChanges).add(() -> localChanges(this)).add(() -> tooLong(n));
      steps.add(() -> thingsBetween(n, n == 1 ? null : this));
      steps.add(() -> Stream.of(this, lock, SHARED, Blocks.class).anyMatch(Thread::holdsLock));
    }
    return steps.toString();
  }
}
