package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK25_C2;
import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;
import static java.lang.invoke.MethodType.methodType;

import io.github.fastfields.bench.Row;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A call of Unsafe with no site to rewrite. The runtime serves it where the JDK refuses. */
@State(Scope.Thread)
@OperationsPerInvocation(Node.COUNT)
public class Indirect {
  private static final long INTS = UNSAFE.arrayBaseOffset(int[].class);
  private static final MethodHandle GET_INT = bind();

  private final int[] indexes = new Random(1).ints(Node.COUNT, 0, 100).toArray();
  private final Object values = new int[100];

  private static MethodHandle bind() {
    try {
      return MethodHandles.lookup()
          .bind(UNSAFE, "getIntVolatile", methodType(int.class, Object.class, long.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("getIntVolatile", e);
    }
  }

  @Benchmark
  @Row(
      value = "volatile `int` element, through a constant method handle",
      supportedApiOnly = false,
      columns = JDK25_C2,
      warmup = 3)
  public int constantHandle() throws Throwable {
    int sum = 0;
    for (int index : indexes) {
      sum += (int) GET_INT.invokeExact(values, INTS + index * 4L);
    }
    return sum;
  }
}
