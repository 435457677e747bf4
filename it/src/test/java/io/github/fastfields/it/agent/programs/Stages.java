package io.github.fastfields.it.agent.programs;

import io.github.fastfields.it.subject.BytesLoader;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import sun.misc.Unsafe;

/** Programs that are running as the agent goes from its first stage to its engine. */
public final class Stages {
  private Stages() {}

  /** Its sites are rewritten in every mode. Its nth call returns n. */
  public static final class Tally implements IntSupplier {
    private static final Unsafe UNSAFE;
    private static final long COUNT;

    static {
      try {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        UNSAFE = (Unsafe) instance.get(null);
        COUNT = UNSAFE.objectFieldOffset(Tally.class.getDeclaredField("count"));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("no Unsafe", e);
      }
    }

    volatile int count;

    @Override
    public int getAsInt() {
      return UNSAFE.getAndAddInt(this, COUNT, 1) + 1;
    }

    /** Is running as the engine catches up, and then prints the file that it is in. */
    public static void main(String[] args) throws InterruptedException {
      awaitEngine();
      System.out.println(new Throwable().getStackTrace()[0].getFileName());
    }
  }

  /** The engine's thread ends when it has caught up, or has given up. */
  static boolean engineIsDue() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("fastfields"));
  }

  static void awaitEngine() throws InterruptedException {
    while (engineIsDue()) {
      Thread.sleep(20);
    }
  }

  static IntSupplier freshTally() throws ReflectiveOperationException {
    return (IntSupplier) BytesLoader.copyOf(Tally.class).getConstructor().newInstance();
  }

  /** Prints the classes of the agent's private loader. */
  public static final class ListsAgent {
    public static void main(String[] args) {
      Stream.<Class<?>>of(Spy.instrumentation.getAllLoadedClasses())
          .filter(type -> type.getClassLoader() != null && !type.isArray())
          .filter(type -> "fastfields".equals(type.getClassLoader().getName()))
          .forEach(type -> System.out.println(type.getName()));
    }
  }

  /** Says of a class from before the engine, and of one from after it, whether it is rewritten. */
  public static final class Outlasts {
    public static void main(String[] args) throws Exception {
      Tally early = new Tally();
      System.out.println(early.getAsInt() + ", threads " + Thread.activeCount());
      if (args.length > 0) {
        Files.write(Path.of(args[0]), new byte[1 << 20]);
      }
      awaitEngine();
      int last = 0;
      for (int call = 0; call < 100_000; call++) {
        last = early.getAsInt();
      }
      System.out.println(last + " " + Spy.REWRITTEN.remove(Tally.class.getName()));
      System.out.println(
          freshTally().getAsInt() + " " + Spy.REWRITTEN.contains(Tally.class.getName()));
      Spy.instrumentation.retransformClasses(Unsafe.class);
      System.out.println(new Counter().next());
      // The JVM has shown these two to other agents before any of our code can run.
      System.out.println(
          Spy.SEEN.stream()
              .filter(name -> name.matches("io/github/fastfields/(?!it/).*"))
              .filter(name -> !name.matches(".*/(Premain|PrivateLoader)"))
              .toList());
    }
  }

  /** Has a site for constant-handle, which is worth a retransformation even while it runs. */
  public static final class Updates {
    @SuppressWarnings("FieldCanBeFinal") // The rule is for fields that are not.
    private static AtomicIntegerFieldUpdater<Updates> updater =
        AtomicIntegerFieldUpdater.newUpdater(Updates.class, "count");

    volatile int count;

    int next() {
      return updater.incrementAndGet(this);
    }

    public static void main(String[] args) throws InterruptedException {
      Updates updates = new Updates();
      updates.next();
      awaitEngine();
      System.out.println(updates.next() + " " + Spy.REWRITTEN.contains(Updates.class.getName()));
    }
  }

  /** Many threads load classes, also at the end of their stacks, until the engine has come up. */
  public static final class Crowds {
    private static final int THREADS = 8;

    public static void main(String[] args) throws Exception {
      // The JDK's own first uses must not be the ones that overflow.
      BytesLoader.copyOf(Spy.class);
      boolean unused = engineIsDue();
      ExecutorService threads = Executors.newFixedThreadPool(THREADS);
      List<Callable<Integer>> tasks = new ArrayList<>();
      for (int task = 0; task < THREADS; task++) {
        tasks.add(task % 2 == 0 ? Crowds::load : Crowds::loadAtTheEndOfTheStack);
      }
      do {
        for (Future<Integer> count : threads.invokeAll(tasks)) {
          if (count.get() != 200) {
            throw new AssertionError(count.get());
          }
        }
      } while (engineIsDue());
      threads.shutdown();
      Spy.REWRITTEN.clear();
      System.out.println(load() + " " + Spy.REWRITTEN.contains(Tally.class.getName()));
    }

    private static int load() throws ReflectiveOperationException {
      IntSupplier tally = freshTally();
      int last = 0;
      for (int call = 0; call < 200; call++) {
        last = tally.getAsInt();
      }
      return last;
    }

    /** Tries again with a little more stack each time, down from 200 frames short of the end. */
    private static int loadAtTheEndOfTheStack() throws ReflectiveOperationException {
      int[] spare = {200};
      return descend(spare);
    }

    @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
    private static int descend(int[] spare) throws ReflectiveOperationException {
      try {
        return descend(spare);
      } catch (StackOverflowError full) {
        if (spare[0]-- > 0) {
          throw full;
        }
        spare[0] = 50;
        BytesLoader.copyOf(Tally.class);
        return 200;
      }
    }
  }
}
