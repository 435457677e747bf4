package io.github.fastfields.it.load;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.subject.TheUnsafe;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.IntSupplier;

/**
 * Runs in a forked JVM: makes and drops loaders, each with a direct site and a hot linked one, and
 * prints what is in use after a tenth of them and after all.
 */
public final class LoaderChurn {
  private static final int CALLS_UNTIL_HOT = 50;

  private LoaderChurn() {}

  public static final class Plugin implements IntSupplier {
    private static final long COUNT = TheUnsafe.offsetOf(Plugin.class, "count");

    int count;

    @Override
    public int getAsInt() {
      for (int call = 0; call < CALLS_UNTIL_HOT; call++) {
        add(this, COUNT);
        // A site that outlives the plugin must not remember it.
        addInHost(this, COUNT);
      }
      return UNSAFE.getIntVolatile(this, COUNT);
    }

    private static void add(Object base, long offset) {
      UNSAFE.getAndAddInt(base, offset, 1);
    }
  }

  public static void addInHost(Object base, long offset) {
    UNSAFE.getAndAddInt(base, offset, 1);
  }

  public static void main(String[] arguments) throws Exception {
    int total = Integer.parseInt(arguments[0]);
    Set<ClassLoader> alive = Collections.newSetFromMap(new WeakHashMap<>());
    for (int made = 1; made <= total; made++) {
      alive.add(runPlugin());
      if (made == total / 10 || made == total) {
        collect();
        String when = made == total ? "late" : "early";
        System.out.println(when + ".loaders=" + alive.size());
        System.out.println(when + ".metaspace=" + metaspace());
        System.out.println(
            when + ".heap=" + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
      }
    }
  }

  private static ClassLoader runPlugin() throws ReflectiveOperationException {
    Class<?> type = BytesLoader.copyOf(Plugin.class);
    int count = ((IntSupplier) type.getConstructor().newInstance()).getAsInt();
    if (count != 2 * CALLS_UNTIL_HOT) {
      throw new AssertionError("counted " + count);
    }
    return type.getClassLoader();
  }

  /** Weak tables let go of their entries only when they are next used. */
  private static void collect() throws ReflectiveOperationException, InterruptedException {
    for (int pass = 0; pass < 3; pass++) {
      runPlugin();
      System.gc();
      Thread.sleep(50);
    }
  }

  private static long metaspace() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().equals("Metaspace"))
        .findFirst()
        .orElseThrow()
        .getUsage()
        .getUsed();
  }
}
