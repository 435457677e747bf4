package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;
import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Array elements and native memory. Indexes come from a table, so no bounds check is hoisted. */
@State(Scope.Thread)
@OperationsPerInvocation(Node.COUNT)
public class Elements {
  private static final int LENGTH = 256;
  private static final long BYTES = UNSAFE.arrayBaseOffset(byte[].class);
  private static final long REFERENCES = UNSAFE.arrayBaseOffset(Object[].class);
  private static final long SCALE = UNSAFE.arrayIndexScale(Object[].class);
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final VarHandle REFERENCE = MethodHandles.arrayElementVarHandle(Object[].class);

  private final int[] indexes = new Random(1).ints(Node.COUNT, 0, LENGTH - Long.BYTES).toArray();
  private final byte[] bytes = new byte[LENGTH];
  private final Object[] references = new Object[LENGTH];
  private long address;

  @Setup
  public void fill() {
    Arrays.fill(references, this);
    address = UNSAFE.allocateMemory(LENGTH);
    UNSAFE.setMemory(address, LENGTH, (byte) 1);
  }

  @TearDown
  public void free() {
    UNSAFE.freeMemory(address);
  }

  @Benchmark
  @Row(
      value = "`long` from a `byte[]`",
      sites = "Elements#word",
      columns = {JDK25_C2, JDK25_C1},
      beside = @Beside(value = "VarHandle", method = "wordByHandle"))
  public long word() {
    long sum = 0;
    for (int index : indexes) {
      sum += UNSAFE.getLong(bytes, BYTES + index);
    }
    return sum;
  }

  @Benchmark
  public long wordByHandle() {
    long sum = 0;
    for (int index : indexes) {
      sum += (long) WORD.get(bytes, index);
    }
    return sum;
  }

  @Benchmark
  @Row(
      value = "volatile element of an `Object[]`",
      sites = "Elements#reference",
      columns = {JDK25_C2, JDK25_C1},
      beside = @Beside(value = "VarHandle", method = "referenceByHandle"))
  public boolean reference() {
    boolean all = true;
    for (int index : indexes) {
      all &= UNSAFE.getObjectVolatile(references, REFERENCES + index * SCALE) != null;
    }
    return all;
  }

  @Benchmark
  public boolean referenceByHandle() {
    boolean all = true;
    for (int index : indexes) {
      all &= REFERENCE.getVolatile(references, index) != null;
    }
    return all;
  }

  @Benchmark
  @Row(
      value = "`long` at a native address",
      sites = "Elements#nativeWord",
      columns = {JDK25_C2, JDK25_C1})
  public long nativeWord() {
    long sum = 0;
    for (int index : indexes) {
      sum += UNSAFE.getLong(address + index);
    }
    return sum;
  }
}
