package io.github.fastfields.it.load;

import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.subject.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jctools.maps.NonBlockingHashMap;

/**
 * Runs in a forked JVM: threads are let go together on new loaders, so that they race to load,
 * initialise, link and relink the same classes. The first round also starts the runtime.
 */
final class Crowd {
  private static final int THREADS = 32;
  private static final int LOADERS_PER_ROUND = 4;

  private Crowd() {}

  /** Locks each name alone, and itself runs rewritten code while it holds the lock. */
  private static final class ParallelLoader extends ClassLoader {
    static {
      registerAsParallelCapable();
    }

    private Map<String, Class<?>> cache;

    private synchronized Map<String, Class<?>> cache() {
      if (cache == null) {
        cache = new NonBlockingHashMap<>();
      }
      return cache;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (getClassLoadingLock(name)) {
        Class<?> type = cache().get(name);
        if (type == null) {
          byte[] bytes = bytesOf(name.replace('.', '/'));
          type =
              bytes == null
                  ? super.loadClass(name, resolve)
                  : defineClass(name, bytes, 0, bytes.length);
          cache().put(name, type);
        }
        return type;
      }
    }
  }

  private static byte[] bytesOf(String internalName) {
    return internalName.matches(".*/(Ledger|TheUnsafe)|org/jctools/.*")
        ? BytesLoader.onClassPath(internalName)
        : null;
  }

  public static void main(String[] arguments) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    CyclicBarrier start = new CyclicBarrier(THREADS);
    Set<String> results = new TreeSet<>();
    for (int round = Integer.parseInt(arguments[0]); round > 0; round--) {
      List<ClassLoader> loaders = new ArrayList<>();
      while (loaders.size() < LOADERS_PER_ROUND) {
        loaders.addAll(List.of(new ParallelLoader(), new BytesLoader(Crowd::bytesOf)));
      }
      List<Callable<String>> tasks = new ArrayList<>();
      for (int thread = 0; thread < THREADS; thread++) {
        ClassLoader loader = loaders.get(thread % LOADERS_PER_ROUND);
        boolean queueFirst = thread < THREADS / 2;
        tasks.add(() -> work(start, loader, queueFirst));
      }
      for (Future<String> result : threads.invokeAll(tasks)) {
        results.add(result.get());
      }
    }
    threads.shutdown();
    System.out.println(results);
  }

  @SuppressWarnings("unchecked")
  private static String work(CyclicBarrier start, ClassLoader loader, boolean queueFirst)
      throws Exception {
    start.await();
    int before = queueFirst ? useQueue(loader) : 0;
    Class<?> ledger = Class.forName(Ledger.class.getName(), true, loader);
    String summary = ((Supplier<String>) ledger.getConstructor().newInstance()).get();
    return summary + ", sum " + (queueFirst ? before : useQueue(loader));
  }

  @SuppressWarnings("unchecked")
  private static int useQueue(ClassLoader loader) throws ReflectiveOperationException {
    Class<?> type = Class.forName("org.jctools.queues.MpmcArrayQueue", true, loader);
    Queue<Integer> queue = (Queue<Integer>) type.getConstructor(int.class).newInstance(8);
    int sum = 0;
    for (int item = 0; item < 100; item++) {
      queue.add(item);
      sum += queue.remove();
    }
    return sum;
  }
}
