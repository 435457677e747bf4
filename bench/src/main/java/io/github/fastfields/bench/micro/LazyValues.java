package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;

import io.github.fastfields.bench.Row;
import java.lang.invoke.MethodHandles;
import java.util.function.BooleanSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Scala's lazy vals: every one of a class's hundreds is set through the same wrapper method. */
@State(Scope.Thread)
public class LazyValues {
  private BooleanSupplier prototype;

  @Setup
  public void generate() throws ReflectiveOperationException {
    prototype =
        MethodHandles.lookup()
            .defineClass(LazyHolder.classFile())
            .asSubclass(BooleanSupplier.class)
            .getConstructor()
            .newInstance();
    if (!initialize()) {
      throw new IllegalStateException("two lazy values share a field");
    }
  }

  @Benchmark
  @OperationsPerInvocation(LazyHolder.FIELDS)
  @Row(
      value = "one wrapper for " + LazyHolder.FIELDS + " constant offsets",
      sites = "Wrapper#compareAndSwapObject",
      outcome = "linked",
      columns = {JDK25_C2, JDK25_C1},
      warmup = 40)
  public boolean initialize() {
    return prototype.getAsBoolean();
  }
}
