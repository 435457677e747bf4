package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;
import sun.misc.Unsafe;

/** Reaches Unsafe in each way that leaves no site to rewrite. */
public final class Indirect {
  private static final long FIRST = Unsafe.ARRAY_INT_BASE_OFFSET;

  private Indirect() {}

  public static final class Hidden implements IntSupplier {
    @Override
    public int getAsInt() {
      return UNSAFE.getAndAddInt(new int[] {3}, Unsafe.ARRAY_INT_BASE_OFFSET, 1);
    }
  }

  static Object byReflection() throws Exception {
    return Unsafe.class
        .getMethod("getInt", Object.class, long.class)
        .invoke(UNSAFE, new int[] {1}, FIRST);
  }

  static int byHandle(int times) throws Throwable {
    MethodType type = MethodType.methodType(int.class, Object.class, long.class);
    MethodHandle read = MethodHandles.lookup().findVirtual(Unsafe.class, "getIntVolatile", type);
    int last = 0;
    for (int i = 0; i < times; i++) {
      last = (int) read.invokeExact(UNSAFE, (Object) new int[] {2}, FIRST);
    }
    return last;
  }

  static int fromHiddenClass() throws Exception {
    try (InputStream in = Indirect.class.getResourceAsStream("Indirect$Hidden.class")) {
      Class<?> hidden =
          MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true).lookupClass();
      return ((IntSupplier) hidden.getConstructor().newInstance()).getAsInt();
    }
  }

  public static void main(String[] args) throws Throwable {
    String mode = System.getProperty("sun.misc.unsafe.memory.access");
    int times = Integer.parseInt(args[0]);
    System.out.println(mode + " " + byReflection() + byHandle(times) + fromHiddenClass());
    if (times > 1) {
      waitForTheHookToGo();
      System.out.println(byHandle(times));
    }
  }

  private static void waitForTheHookToGo() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("fastfields safety net")) {
        thread.join();
      }
    }
  }
}
