package io.github.fastfields.transformers.rules.handle;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.atomic.AtomicIntegerFieldUpdater.newUpdater;

import io.github.fastfields.transformers.compilers.jvm.internal.Intrinsics;
import io.github.fastfields.transformers.testing.Transcript;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Handles that every instance makes for itself. */
@SuppressWarnings({
  "ReferenceEquality",
  "AtomicFieldUpdaterNotStaticFinal",
  "UnusedVariable",
  "IdentityBinaryExpression"
})
final class Sharing implements Callable<String> {
  static final class Hidden {
    private volatile int n;
    private final AtomicIntegerFieldUpdater<Hidden> updater;
    private final VarHandle handle;

    Hidden() throws ReflectiveOperationException {
      this(newUpdater(Hidden.class, "n")); // constant-handle: direct
    }

    private Hidden(AtomicIntegerFieldUpdater<Hidden> given) throws ReflectiveOperationException {
      updater = given;
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      handle = lookup.findVarHandle(Hidden.class, "n", int.class); // constant-handle: direct
    }

    private AtomicIntegerFieldUpdater<Hidden> updater() {
      return updater; // constant-handle: direct
    }

    int next() {
      updater().incrementAndGet(this); // constant-handle: direct
      return (int) handle.getVolatile(this); // constant-handle: direct
    }
  }

  static final class Checked {
    private volatile int n;
    private final VarHandle moved;
    private final VarHandle opened;
    private final VarHandle returned;

    Checked(Class<?> any) throws ReflectiveOperationException {
      MethodHandles.Lookup in = MethodHandles.lookup().in(Checked.class);
      VarHandle made = in.findVarHandle(Checked.class, "n", int.class); // constant-handle: direct
      Intrinsics.checkNotNullExpressionValue(made, "findVarHandle(...)");
      moved = requireNonNull(made);
      in = MethodHandles.privateLookupIn(Checked.class, MethodHandles.lookup());
      opened = in.findVarHandle(Checked.class, "n", int.class); // constant-handle: direct
      returned = in.findVarHandle(Checked.class, "n", int.class); // constant-handle: kept
      MethodHandles.lookup().in(any).findVarHandle(Checked.class, "n", int.class);
    }

    Object returned() {
      Object handle = returned;
      return requireNonNull(handle);
    }
  }

  static final class Failing {
    int plain;
    private final Object updater = newUpdater(Failing.class, "plain"); // constant-handle: direct
  }

  static final class ComparedByNestmate {
    volatile int n;
    private final AtomicIntegerFieldUpdater<?> updater =
        newUpdater(ComparedByNestmate.class, "n"); // constant-handle: kept
  }

  static final class NotPrivate {
    volatile int n;
    final Object updater = newUpdater(NotPrivate.class, "n"); // constant-handle: kept
  }

  static final class Exposed {
    volatile int n;
    private final Object updater = newUpdater(Exposed.class, "n"); // constant-handle: kept

    Object updater() {
      return updater;
    }
  }

  static final class Locked {
    volatile int n;
    private final Object updater = newUpdater(Locked.class, "n"); // constant-handle: kept

    boolean holds(Locked other) {
      synchronized (updater) {
        return Thread.holdsLock(other.updater);
      }
    }
  }

  static final class Named {
    volatile int a;
    volatile int b;
    private final AtomicIntegerFieldUpdater<Named> updater;

    Named(boolean first) {
      updater = newUpdater(Named.class, first ? "a" : "b");
    }

    String next() {
      updater.incrementAndGet(this); // constant-handle: direct
      return a + "/" + b;
    }
  }

  @Override
  public String call() {
    Transcript steps = new Transcript();
    for (int round = 0; round < 2; round++) {
      steps.add(() -> new Hidden().next());
      steps.add(Failing::new);
      steps.add(
          () -> new Checked(Checked.class).returned() == new Checked(Checked.class).returned());
      steps.addType(() -> new Checked(String.class));
      steps.add(() -> new ComparedByNestmate().updater == new ComparedByNestmate().updater);
      steps.add(() -> new NotPrivate().updater == new NotPrivate().updater);
      steps.add(() -> new Exposed().updater() == new Exposed().updater());
      steps.add(() -> new Locked().holds(new Locked()));
      steps.add(() -> new Named(true).next() + " " + new Named(false).next());
    }
    return steps.toString();
  }
}
