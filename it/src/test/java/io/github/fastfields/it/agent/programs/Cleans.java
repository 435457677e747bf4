package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.TreeSet;
import sun.misc.Unsafe;

/** Takes a last resort in each way, from two classes, and prints how each went. */
public final class Cleans {
  public static final int TIMES = 200;

  private static final MethodHandle CLEAN = find();
  private static final Integer CONSTANT = Integer.valueOf(1);

  private interface Attempt {
    void run() throws Throwable;
  }

  private Cleans() {}

  private static MethodHandle find() {
    try {
      return MethodHandles.lookup()
          .findVirtual(
              Unsafe.class, "invokeCleaner", MethodType.methodType(void.class, ByteBuffer.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no invokeCleaner", e);
    }
  }

  public static final class Trusted {
    static void cleans() {
      attempt("site", "freed", () -> UNSAFE.invokeCleaner(ByteBuffer.allocateDirect(8)));
      attempt(
          "reflection",
          "freed",
          () ->
              Unsafe.class
                  .getMethod("invokeCleaner", ByteBuffer.class)
                  .invoke(UNSAFE, ByteBuffer.allocateDirect(8)));
      attempt(
          "handle",
          "freed",
          () -> {
            CLEAN.invokeExact(UNSAFE, ByteBuffer.allocateDirect(8));
          });
    }

    static void writes(long offset) throws ReflectiveOperationException {
      Method put = Unsafe.class.getMethod("putObject", Object.class, long.class, Object.class);
      MethodHandle handle = MethodHandles.lookup().unreflect(put);
      attempt("site", "wrote", () -> UNSAFE.putObject(Cleans.class, offset, CONSTANT));
      attempt("reflection", "wrote", () -> put.invoke(UNSAFE, Cleans.class, offset, CONSTANT));
      attempt("handle", "wrote", () -> handle.invoke(UNSAFE, Cleans.class, offset, CONSTANT));
    }
  }

  /** Comes second, when the sites inside Unsafe are hot from a permitted caller. */
  public static final class Other {
    static void cleans() {
      attempt("site", "freed", () -> UNSAFE.invokeCleaner(ByteBuffer.allocateDirect(8)));
      attempt(
          "reflection",
          "freed",
          () ->
              Unsafe.class
                  .getMethod("invokeCleaner", ByteBuffer.class)
                  .invoke(UNSAFE, ByteBuffer.allocateDirect(8)));
      attempt(
          "handle",
          "freed",
          () -> {
            CLEAN.invokeExact(UNSAFE, ByteBuffer.allocateDirect(8));
          });
    }

    static void writes(long offset) throws ReflectiveOperationException {
      Method put = Unsafe.class.getMethod("putObject", Object.class, long.class, Object.class);
      MethodHandle handle = MethodHandles.lookup().unreflect(put);
      attempt("site", "wrote", () -> UNSAFE.putObject(Cleans.class, offset, CONSTANT));
      attempt("reflection", "wrote", () -> put.invoke(UNSAFE, Cleans.class, offset, CONSTANT));
      attempt("handle", "wrote", () -> handle.invoke(UNSAFE, Cleans.class, offset, CONSTANT));
    }
  }

  private static void attempt(String way, String success, Attempt attempt) {
    Set<String> outcomes = new TreeSet<>();
    for (int i = 0; i < TIMES; i++) {
      try {
        attempt.run();
        outcomes.add(success);
      } catch (Throwable thrown) {
        Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        outcomes.add(cause instanceof UnsupportedOperationException ? "refused" : cause.toString());
      }
    }
    System.out.println(way + " " + String.join(" and ", outcomes));
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    long offset = UNSAFE.staticFieldOffset(Cleans.class.getDeclaredField("CONSTANT"));
    Trusted.cleans();
    Trusted.writes(offset);
    Other.cleans();
    Other.writes(offset);
  }
}
