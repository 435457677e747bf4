package io.github.fastfields.transformers.rules.handle;

import java.io.PrintStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.Callable;

/** Binds a field that is final and yet changes. */
final class BoundStream implements Callable<String> {
  private final MethodHandle flush;

  BoundStream() throws ReflectiveOperationException {
    MethodType type = MethodType.methodType(void.class);
    flush = MethodHandles.lookup().findVirtual(PrintStream.class, "flush", type).bindTo(System.out);
  }

  @Override
  public String call() {
    try {
      flush.invokeExact(); // constant-handle: kept
      return "flushed";
    } catch (Throwable thrown) {
      throw new AssertionError(thrown);
    }
  }
}
