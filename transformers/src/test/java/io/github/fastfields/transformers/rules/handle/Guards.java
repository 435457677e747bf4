package io.github.fastfields.transformers.rules.handle;

import io.github.fastfields.transformers.testing.Transcript;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/** Handles in every kind of field, and the constants that need no guard. */
@SuppressWarnings({"unchecked", "rawtypes", "AtomicFieldUpdaterNotStaticFinal"})
final class Guards implements Callable<String> {
  volatile int number;
  volatile int other;
  volatile long wide;
  volatile long otherWide;
  volatile String text = "a";

  static final AtomicIntegerFieldUpdater<Guards> CONSTANT = intUpdater("number");
  static AtomicIntegerFieldUpdater<Guards> ints = intUpdater("number");
  static AtomicLongFieldUpdater<Guards> longs =
      AtomicLongFieldUpdater.newUpdater(Guards.class, "wide");
  static AtomicReferenceFieldUpdater refs =
      AtomicReferenceFieldUpdater.newUpdater(Guards.class, String.class, "text");
  static VarHandle lazy;

  static AtomicIntegerFieldUpdater<Guards> intUpdater(String name) {
    return AtomicIntegerFieldUpdater.newUpdater(Guards.class, name);
  }

  static final class Singleton {
    static final Singleton INSTANCE = new Singleton(intUpdater("other"));
    private final AtomicIntegerFieldUpdater<Guards> updater;

    Singleton(AtomicIntegerFieldUpdater<Guards> updater) {
      this.updater = updater;
    }

    AtomicIntegerFieldUpdater<Guards> updater() {
      return updater; // constant-handle: direct
    }

    int handOn(Guards target) {
      return helper(updater, target); // constant-handle: direct
    }
  }

  record WithoutTarget(AtomicIntegerFieldUpdater<Guards> given) {
    int handOn() {
      return helper(given, new Guards()); // constant-handle: kept
    }
  }

  static final class Elsewhere {
    static int viaGetter(Guards target) {
      return Singleton.INSTANCE.updater().addAndGet(target, 2); // constant-handle: direct
    }

    static int constant(Guards target) {
      return CONSTANT.get(target) + constantGetter().get(target);
    }
  }

  static AtomicIntegerFieldUpdater<Guards> constantGetter() {
    return CONSTANT;
  }

  static int helper(AtomicIntegerFieldUpdater<Guards> updater, Guards target) {
    return updater.incrementAndGet(target);
  }

  static VarHandle lazy() throws ReflectiveOperationException {
    if (lazy == null) {
      lazy = MethodHandles.lookup().findVarHandle(Guards.class, "wide", long.class);
    }
    return lazy;
  }

  int increment() {
    return ints.incrementAndGet(this); // constant-handle: direct
  }

  @Override
  public String call() throws Exception {
    Transcript steps = new Transcript();
    steps.addType(() -> (long) lazy.getVolatile(this)); // constant-handle: direct
    for (int round = 0; round < 2; round++) {
      steps.add(this::increment);
      steps.add(() -> helper(ints, this)); // constant-handle: direct
      steps.add(() -> longs.updateAndGet(this, n -> 1 / n)); // constant-handle: direct
      steps.add(() -> refs.getAndSet(this, "b")); // constant-handle: direct
      steps.add(() -> refs.compareAndSet(this, "b", 1)); // constant-handle: direct
      steps.add(() -> (long) lazy().getAndAdd(this, 2L)); // constant-handle: direct
      steps.add(() -> lazy.compareAndSet(this, 2L, 7L)); // constant-handle: direct
      steps.add(() -> (String) lazy.get(this)); // constant-handle: direct
      steps.add(() -> Elsewhere.viaGetter(this) + " " + Elsewhere.constant(this));
      steps.add(() -> Singleton.INSTANCE.handOn(this) + new WithoutTarget(CONSTANT).handOn());
      steps.add(() -> lazy.varType());
    }
    AtomicIntegerFieldUpdater<Guards> first = ints;
    Guards.class.getDeclaredField("ints").set(null, intUpdater("other"));
    steps.add(() -> increment() + " " + number + " " + other);
    var setOnce = Guards.class.getDeclaredField("longs");
    Object original = setOnce.get(null);
    setOnce.set(null, AtomicLongFieldUpdater.newUpdater(Guards.class, "otherWide"));
    steps.add(() -> longs.addAndGet(this, 5) + " " + otherWide); // constant-handle: direct
    setOnce.set(null, original);
    ints = null;
    steps.addType(this::increment);
    ints = first;
    return steps.add(() -> increment() + " " + number + " " + other).toString();
  }
}
