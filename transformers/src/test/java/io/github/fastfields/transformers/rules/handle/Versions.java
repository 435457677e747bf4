package io.github.fastfields.transformers.rules.handle;

import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Relies on classes from another source file, of which the JVM may load another version. */
@SuppressWarnings({"AtomicFieldUpdaterNotStaticFinal", "ReferenceEquality"})
final class Versions implements Callable<String> {
  volatile int n;
  private final AtomicIntegerFieldUpdater<Versions> updater;

  Versions() {
    var made = AtomicIntegerFieldUpdater.newUpdater(Versions.class, "n"); // constant-handle: kept
    Library.onlyChecks(made);
    updater = made;
  }

  static boolean isNumber(Object o) {
    return o.getClass() == Library.BASE || Library.BASE.isInstance(o); // type-check: kept
  }

  @Override
  public String call() {
    return isNumber(1) + " " + updater.get(this); // constant-handle: direct
  }
}
