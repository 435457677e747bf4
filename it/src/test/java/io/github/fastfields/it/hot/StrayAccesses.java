package io.github.fastfields.it.hot;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Runs in a forked JVM. It makes accesses that leave their array or field, at sites that are cold
 * and at sites that valid accesses have made hot. Each must throw, and change nothing.
 */
final class StrayAccesses {
  private static final int BYTES = 64;

  private StrayAccesses() {}

  public static void main(String[] arguments) throws Throwable {
    Random random = new Random(Long.parseLong(arguments[0]));
    List<Loop> loops = new ArrayList<>(Loop.all());
    loops.removeIf(loop -> loop.declared() == void.class || loop.shape() == Loop.Shape.KNOWN_FIELD);
    Collections.shuffle(loops, random);
    int heated = 0;
    for (Loop loop : loops) {
      MethodHandle code = loop.find();
      boolean storesReferences = loop.declared() == Object[].class && loop.call().writes();
      // First, since a site that keeps failing leaves its fastest path.
      if (storesReferences || heated++ < 10) {
        Work work = new Work(loop, code, List.of(byte.class, long.class), random);
        for (int i = 0; i < 6000; i++) {
          work.run();
        }
      }
      for (int i = 0; i < 20; i++) {
        stray(loop, code, random);
      }
    }
    System.out.println("all refused");
  }

  private static void stray(Loop loop, MethodHandle code, Random random) throws Throwable {
    Class<?> type = loop.call() == null ? byte.class : loop.call().valueType();
    int size = Region.sizeOf(type);
    Class<?> element = loop.declared().isArray() ? loop.declared().componentType() : type;
    boolean onField =
        loop.shape() == Loop.Shape.ACCESS
            && loop.declared() == Object.class
            && random.nextBoolean();
    Region target = onField ? Region.field(new Holder(), type) : Region.array(element, BYTES);
    Region source = Region.array(long.class, BYTES);
    List<Long> distances =
        new ArrayList<>(List.of(1L << 32, 1L << 34, 1L << 35, -(1L << 34), 4096L, -target.start));
    if (!onField) {
      distances.addAll(List.of((long) BYTES, BYTES - size + 1L, (long) -size));
    }
    if (type == Object.class) {
      distances.add(onField ? 1L : size + 1L + random.nextInt(size - 1));
    }
    long at = target.start + distances.get(random.nextInt(distances.size()));
    // For a compare-and-set, the null that is there, so that it would succeed.
    long[] first = {loop.call() != null && loop.call().operands() == 2 ? 0 : 1};
    try {
      code.invokeExact(source.base, source.start, target.base, at, 0L, 1, first, new long[] {1});
    } catch (UnsupportedOperationException | IllegalArgumentException refused) {
      target.check();
      return;
    }
    throw new AssertionError(loop.name() + " accessed " + target + " at " + at);
  }
}
