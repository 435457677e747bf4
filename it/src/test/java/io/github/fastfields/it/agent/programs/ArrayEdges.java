package io.github.fastfields.it.agent.programs;

import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.LinkedHashSet;
import java.util.Set;
import sun.misc.Unsafe;

/** Reads an {@code int[3]} at each distance given, on the slow path and in hot code. */
public final class ArrayEdges {
  private static final int[] ARRAY = {10, 11, 12};
  private static final long FIRST = Unsafe.ARRAY_INT_BASE_OFFSET;

  private ArrayEdges() {}

  /** Loaded anew for each distance, since a site that keeps failing changes its guards. */
  public static final class Sites {
    private Sites() {}

    public static int anyBase(Object base, long offset) {
      return Unsafes.UNSAFE.getIntVolatile(base, offset);
    }

    public static int declared(int[] base, long offset) {
      return Unsafes.UNSAFE.getIntVolatile(base, offset);
    }
  }

  public static void main(String[] distances) throws Exception {
    // The whole class path, since rewritten classes need the runtime.
    String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
    URL[] classes = new URL[entries.length];
    for (int i = 0; i < entries.length; i++) {
      classes[i] = new File(entries[i]).toURI().toURL();
    }
    for (String distance : distances) {
      try (URLClassLoader loader = new URLClassLoader(classes, null)) {
        Set<String> outcomes = new LinkedHashSet<>();
        Class<?> sites = loader.loadClass(Sites.class.getName());
        for (Method site : sites.getMethods()) {
          if (site.getDeclaringClass() == sites) {
            // First cold, then hot, and at last with the checks of a site that has failed often.
            for (int call = 0; call < 4000; call++) {
              if (call % 100 == 0) {
                outcomes.add(read(site, FIRST + Long.parseLong(distance)));
              }
              read(site, FIRST);
            }
          }
        }
        System.out.println(distance + " " + outcomes);
      }
    }
  }

  private static String read(Method site, long offset) {
    try {
      return site.invoke(null, ARRAY, offset).toString();
    } catch (ReflectiveOperationException refused) {
      return refused.getCause().getClass().getSimpleName();
    }
  }
}
