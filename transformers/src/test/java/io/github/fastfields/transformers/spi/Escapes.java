package io.github.fastfields.transformers.spi;

import io.github.fastfields.transformers.testing.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Function;

/** Instances that outlive the failed initialiser of their class, and still work. */
@SuppressWarnings({
  "AtomicFieldUpdaterNotStaticFinal",
  "ReferenceEquality",
  "ClassInitializationDeadlock"
})
final class Escapes implements Callable<String> {
  private static final List<Function<Object, Object>> ESCAPED = new ArrayList<>();

  static void leakAndFail(Function<Object, Object> instance) {
    ESCAPED.add(instance);
    throw new IllegalStateException();
  }

  static final class Check implements Function<Object, Object> {
    static {
      leakAndFail(new Check());
    }

    private final Class<?> type = Number.class;

    @Override
    public Object apply(Object o) {
      if (o.getClass() != type && !type.isInstance(o)) { // type-check: direct
        throw new IllegalArgumentException(
            type.getName() + o.getClass().getName() + o.toString().trim());
      }
      return o;
    }
  }

  static class Parent {
    static {
      leakAndFail(new Lazy());
    }
  }

  static final class Lazy extends Parent implements Function<Object, Object> {
    private volatile int n;
    private AtomicIntegerFieldUpdater<Lazy> updater;

    @Override
    public Object apply(Object o) {
      if (updater == null) {
        updater = AtomicIntegerFieldUpdater.newUpdater(Lazy.class, "n");
      }
      return updater.incrementAndGet(this) + n; // constant-handle: direct
    }
  }

  /** Its one instance is behind the class's own barrier. */
  static final class Singleton {
    static final Singleton INSTANCE = new Singleton();
    private final Class<?> type = Number.class;

    Object apply(Object o) {
      if (o.getClass() != type && !type.isInstance(o)) { // type-check: direct
        throw new IllegalArgumentException(
            type.getName() + o.getClass().getName() + o.toString().trim());
      }
      return o;
    }
  }

  @Override
  public String call() {
    Transcript steps = new Transcript().addType(Check::new).addType(Lazy::new);
    for (Function<Object, Object> instance : ESCAPED) {
      steps.add(() -> instance.apply("text"));
    }
    return steps.add(ESCAPED::size).add(() -> Singleton.INSTANCE.apply("text")).toString();
  }
}
