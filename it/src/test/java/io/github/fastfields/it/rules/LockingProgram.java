package io.github.fastfields.it.rules;

/** Makes methods with joined and elided locks hot, on two threads and through exceptions. */
public final class LockingProgram {
  private static final int ROUNDS = 20_000;

  private final Object lock = new Object();
  private long first;
  private long second;

  long hotThree(int divisor) {
    synchronized (this) {
      first++;
    }
    synchronized (this) {
      second += 1 / divisor;
    }
    synchronized (this) {
      return first;
    }
  }

  long hotNestedWithCodeBetween(int n) {
    long sum = 0;
    for (int i = 0; i < 2; i++) {
      synchronized (this) {
        synchronized (lock) {
          first++;
        }
        long scaled = first * 1_000_003L;
        try {
          synchronized (lock) {
            sum += scaled / n;
          }
        } catch (ArithmeticException expected) {
          second++;
        }
      }
    }
    return sum;
  }

  static int hotElided(int divisor) {
    Object local = new Object();
    synchronized (local) {
      return 1 / divisor;
    }
  }

  private void work() {
    for (int i = 0; i < ROUNDS; i++) {
      int divisor = Math.min(1, i % 100);
      hotNestedWithCodeBetween(divisor);
      try {
        hotElided((int) Math.min(1, hotThree(divisor)));
      } catch (ArithmeticException expected) {
        if (Thread.holdsLock(this)) {
          throw new AssertionError("the lock outlived its block", expected);
        }
      }
    }
  }

  public static void main(String[] arguments) throws InterruptedException {
    LockingProgram counters = new LockingProgram();
    Thread rival = new Thread(counters::work);
    rival.start();
    counters.work();
    rival.join();
    System.out.println("counted " + counters.first + " " + counters.second);
  }
}
