package io.github.fastfields.transformers.rules.handle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Lends {@link Library} handles that all refer to this class. */
public final class Application implements Callable<Integer> {
  static int shared = 1;
  volatile int own = 1;

  static int one() {
    return 1;
  }

  int two() {
    return 2;
  }

  @Override
  public Integer call() {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodType returnsInt = MethodType.methodType(int.class);
    try {
      Library.updater = AtomicIntegerFieldUpdater.newUpdater(Application.class, "own");
      Library.field = lookup.findVarHandle(Application.class, "own", int.class);
      Library.staticField = lookup.findStaticVarHandle(Application.class, "shared", int.class);
      Library.direct = lookup.findStatic(Application.class, "one", returnsInt);
      Library.bound = lookup.bind(this, "two", returnsInt);
      return Library.use(this);
    } catch (Throwable thrown) {
      throw new AssertionError(thrown);
    } finally {
      Library.forget();
    }
  }
}
