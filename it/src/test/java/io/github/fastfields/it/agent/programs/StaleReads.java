package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

/** Reads that C2 must not fold or hoist, as it does not on Unsafe. Run it with -Xbatch. */
public final class StaleReads {
  private static final Integer LEVEL = Integer.valueOf(1);

  private boolean done;

  private static Object level(long offset) {
    return UNSAFE.getObjectVolatile(StaleReads.class, offset);
  }

  private static void spin(Object base, long offset) {
    while (!UNSAFE.getBoolean(base, offset)) {
      // Thread.onSpinWait would itself keep the read in the loop.
    }
  }

  public static void main(String[] args) throws Exception {
    long offset = UNSAFE.staticFieldOffset(StaleReads.class.getDeclaredField("LEVEL"));
    for (int i = 0; i < 200_000; i++) {
      level(offset);
    }
    UNSAFE.putObjectVolatile(StaleReads.class, offset, LEVEL + 1);
    System.out.println(level(offset));

    StaleReads flag = new StaleReads();
    long done = Unsafes.offset(StaleReads.class, "done");
    Thread spinner = new Thread(() -> spin(flag, done));
    spinner.setDaemon(true);
    spinner.start();
    Thread.sleep(1000);
    flag.done = true;
    spinner.join(60_000);
    System.out.println(spinner.isAlive() || !flag.done ? "still spinning" : "ended");
  }
}
