package io.github.fastfields.transformers.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Vector;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;

/**
 * One site of each kind that has generated code behind it. None has run when {@link #run} starts.
 */
@SuppressWarnings({
  "AtomicFieldUpdaterNotStaticFinal",
  "ReferenceEquality",
  "JdkObsolete",
  "ReturnValueIgnored",
  "NonFinalStaticField",
  "FieldCanBeFinal"
})
public final class FirstUses implements Runnable, IntSupplier {
  private static AtomicIntegerFieldUpdater<FirstUses> fixed =
      AtomicIntegerFieldUpdater.newUpdater(FirstUses.class, "count");

  private final AtomicIntegerFieldUpdater<FirstUses> given;
  final VarHandle shared;
  private final Class<?> type = FirstUses.class;
  private volatile int count;

  public FirstUses() throws ReflectiveOperationException {
    this(
        AtomicIntegerFieldUpdater.newUpdater(FirstUses.class, name()),
        MethodHandles.lookup().findVarHandle(FirstUses.class, name(), int.class));
  }

  private FirstUses(AtomicIntegerFieldUpdater<FirstUses> given, VarHandle shared) {
    this.given = given;
    this.shared = shared;
    // Has the JDK link such a call, which is slow and not the subject here.
    int unused = (int) shared.getAndAdd(this, 0);
  }

  private static String name() {
    return "count";
  }

  private void require(Object o) {
    type.cast(o);
  }

  @Override
  public void run() {
    Object self = this;
    if (self.getClass() != type) {
      require(self);
    }
    Vector<Object> local = new Vector<>();
    local.addElement(self);
    fixed.addAndGet(this, local.size());
    given.incrementAndGet(this);
    int unused = (int) shared.getAndAdd(this, 1);
  }

  @Override
  public int getAsInt() {
    return count;
  }
}
