package io.github.fastfields.it.hot;

import io.github.fastfields.it.hot.Loop.Shape;
import io.github.fastfields.it.oracle.Call;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** One loop on one choice of bases, size and alignment, all of which supported API can serve. */
final class Work {
  /** How far into a region an access may begin. */
  private static final int SLACK = 32;

  /** The element types of the arrays to choose from. {@code void} stands for native memory. */
  private final List<Class<?>> palette;

  private final Loop loop;
  private final MethodHandle code;
  private final Random random;
  private final int size;
  private final int count;
  private final int alignment;

  /** A new array each time, since C2 treats memory that is known to be zero differently. */
  private final boolean fresh;

  private final Region source;
  private final int step;
  private Region target;

  Work(Loop loop, MethodHandle code, List<Class<?>> palette, Random random)
      throws ReflectiveOperationException {
    this.palette = palette;
    this.loop = loop;
    this.code = code;
    this.random = random;
    Call call = loop.call();
    size = call == null ? 1 : Region.sizeOf(call.valueType());
    boolean mustAlign = call != null && (!call.isPlain() || call.valueType() == Object.class);
    alignment = mustAlign ? size : 1 << random.nextInt(4);
    count = call == null ? bulkSize() : 1 + random.nextInt(random.nextBoolean() ? 8 : 24);
    target = drawTarget();
    boolean onArray = target.base != null && target.base.getClass().isArray();
    step = onArray || target.base == null ? size : 0;
    fresh = onArray && random.nextBoolean();
    source = loop.shape() == Shape.COPY || loop.shape() == Shape.MOVE ? drawSource() : target;
  }

  private int bulkSize() {
    int limit = random.nextInt(30) == 0 ? 1200 : random.nextInt(5) == 0 ? 200 : 64;
    return alignment * (1 + random.nextInt(limit / alignment));
  }

  private Region drawTarget() throws ReflectiveOperationException {
    Class<?> declared = loop.declared();
    Call call = loop.call();
    if (loop.shape() == Shape.KNOWN_FIELD) {
      return Region.field(
          random.nextBoolean() ? new Holder() : new Holder.Child(), call.valueType());
    }
    if (loop.shape() == Shape.ACCESS && declared == Object.class && random.nextInt(3) == 0) {
      List<Object> holders = List.of(new Holder(), new Holder.Child(), new Holder.Stranger());
      return Region.field(holders.get(random.nextInt(holders.size())), call.valueType());
    }
    if (call != null && call.valueType() == Object.class) {
      return Region.array(Object.class, bytes());
    }
    return declared.isArray()
        ? Region.array(declared.componentType(), bytes()).scrambled(random)
        : drawMemory();
  }

  private Region drawSource() throws ReflectiveOperationException {
    if (target.element == boolean.class) {
      return Region.array(boolean.class, bytes()).scrambled(random);
    }
    return random.nextInt(8) == 0 && !fresh ? target : drawMemory();
  }

  private Region drawMemory() throws ReflectiveOperationException {
    Class<?> element = palette.get(random.nextInt(palette.size()));
    if (loop.declared() == void.class || element == void.class) {
      return Region.offHeap(bytes()).scrambled(random);
    }
    boolean fits = loop.call() == null || loop.call().isPlain() || Region.sizeOf(element) >= size;
    return Region.array(fits ? element : long.class, bytes()).scrambled(random);
  }

  private int bytes() {
    return count * size + SLACK;
  }

  /** Runs the loop once, and throws if a result or the memory differs from the model. */
  void run() throws Throwable {
    int from = position();
    int at = fresh && random.nextBoolean() ? 0 : position();
    if (fresh) {
      target = Region.array(target.element, at + count * size);
    }
    int values = loop.call() == null ? 1 : count;
    long[] first = new long[values];
    long[] second = new long[values];
    long[] results = new long[values];
    for (int i = 0; i < values; i++) {
      first[i] = drawValue();
      second[i] = drawValue();
      results[i] = predict(from + i * step, at + i * step, first, second, i);
    }
    code.invokeExact(
        source.base,
        source.start + from,
        target.base,
        target.start + at,
        (long) step,
        count,
        first,
        second);
    if (!Arrays.equals(first, results)) {
      throw new IllegalStateException(
          Arrays.toString(first) + " should be " + Arrays.toString(results));
    }
    target.check();
  }

  private int position() {
    return step == 0 ? 0 : random.nextInt(SLACK) & -alignment;
  }

  private long drawValue() {
    boolean isFlag = loop.call() != null && loop.call().valueType() == boolean.class;
    return random.nextLong() & (isFlag ? 1 : target.allowedBits(size));
  }

  /** Applies one step to the model, and returns what the loop should leave in {@code first}. */
  private long predict(int from, int at, long[] first, long[] second, int i) {
    switch (loop.shape()) {
      case COPY -> System.arraycopy(source.model, from, target.model, at, count);
      case FILL -> Arrays.fill(target.model, at, at + count, (byte) first[i]);
      case MOVE -> target.expect(at, size, source.expected(from, size));
      case ACCESS, KNOWN_FIELD -> {
        return predictAccess(at, first, second[i], i);
      }
    }
    return first[i];
  }

  private long predictAccess(int at, long[] first, long second, int i) {
    Call call = loop.call();
    long old = target.expected(at, size);
    if (call.operands() == 2) {
      first[i] = random.nextBoolean() ? old : first[i];
      target.expect(at, size, first[i] == old ? second : old);
      return Bits.bitsOf(first[i] == old);
    }
    if (!call.writes()) {
      return call.valueType() == boolean.class ? Bits.bitsOf(old != 0) : old;
    }
    target.expect(at, size, call.name().startsWith("getAndAdd") ? old + first[i] : first[i]);
    return call.isAtomicUpdate() ? old : first[i];
  }

  @Override
  public String toString() {
    return "%s, %d times, from %s to %s".formatted(loop.name(), count, source, target);
  }
}
