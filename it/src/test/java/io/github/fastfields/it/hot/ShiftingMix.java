package io.github.fastfields.it.hot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Runs in a forked JVM. A seed picks a few loops and ten kinds of work for them. Each phase gives
 * those new weights, so that C2 compiles the loops again and again, each time on another profile.
 */
final class ShiftingMix {
  private static final int WORKS = 10;
  private static final int PHASES = 8;

  private ShiftingMix() {}

  /** Each shape gets as many seeds, though there are far more accesses than bulk operations. */
  static Loop.Shape shapeOf(int seed) {
    List<Loop.Shape> shapes = List.of(Loop.Shape.values());
    return shapes.get(seed % shapes.size());
  }

  public static void main(String[] arguments) throws Throwable {
    int seed = Integer.parseInt(arguments[0]);
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<Work> works = drawWorks(shapeOf(seed), random);
    for (int phase = 0; phase < PHASES; phase++) {
      List<Work> weighted = new ArrayList<>();
      for (Work work : works) {
        for (int weight = random.nextBoolean() ? 0 : 1 << random.nextInt(8); weight > 0; weight--) {
          weighted.add(work);
        }
      }
      for (int left = weighted.isEmpty() ? 0 : 500 << random.nextInt(7); left > 0; left--) {
        Work work = weighted.get(random.nextInt(weighted.size()));
        try {
          work.run();
        } catch (RuntimeException wrong) {
          throw new AssertionError("phase " + phase + ": " + work, wrong);
        }
      }
    }
    System.out.println("right");
  }

  /** A few kinds of memory, since C2 treats a site by how many classes it has met. */
  private static List<Class<?>> drawPalette(Random random) {
    List<Class<?>> palette = new ArrayList<>(Collections.nCopies(random.nextInt(8), byte.class));
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      Class<?> type = Region.TYPES.get(random.nextInt(Region.TYPES.size()));
      palette.add(type.isPrimitive() ? type : void.class);
    }
    return palette;
  }

  private static List<Work> drawWorks(Loop.Shape shape, Random random)
      throws ReflectiveOperationException {
    List<Class<?>> palette = drawPalette(random);
    List<Loop> candidates = Loop.all().stream().filter(loop -> loop.shape() == shape).toList();
    List<Loop> loops = new ArrayList<>();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      loops.add(candidates.get(random.nextInt(candidates.size())));
    }
    List<Work> works = new ArrayList<>();
    while (works.size() < WORKS) {
      Loop loop = loops.get(random.nextInt(loops.size()));
      works.add(new Work(loop, loop.find(), palette, random));
    }
    return works;
  }
}
