package io.github.fastfields.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Backend;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.testing.RuntimeCopy;
import io.github.fastfields.runtime.testing.Site;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

/**
 * Under the agent our own guards are all that stands in front of the internal Unsafe. On random
 * bases, offsets and values, they must admit exactly what VarHandles admit, and give the same.
 */
@SuppressWarnings("removal")
class CheckedAccessTest {
  /** Enough for each site to replace its code several times. */
  private static final int CALLS = 1000;

  private static final long SEED = 1;

  public static class Parent {
    boolean flag;
    byte small;
    short narrow;
    char letter;
    int number;
    long wide;
    String text;
    Object any;
  }

  public static final class Child extends Parent {
    final int fixed = Integer.parseInt("7");
    final String label = String.valueOf(8);
    float real;
    double precise;
    Integer boxed;
  }

  /** Its fields lie where those of Parent do, with other types. */
  public static final class Stranger {
    long first;
    Integer boxed;
    Double real;
    String text;
  }

  @Test
  @SuppressWarnings("unchecked")
  void theAgentAdmitsWhatSupportedApiAdmits() throws Throwable {
    try (RuntimeCopy supported = RuntimeCopy.plain();
        RuntimeCopy agent = RuntimeCopy.withInternalApi()) {
      List<String> expected =
          ((LongFunction<List<String>>) supported.instanceOf(Trace.class)).apply(SEED);
      List<String> actual =
          ((LongFunction<List<String>>) agent.instanceOf(Trace.class)).apply(SEED);

      assertThat(expected.remove(0)).isEqualTo("on the internal Unsafe: false");
      assertThat(actual.remove(0)).isEqualTo("on the internal Unsafe: true");
      for (int step = 0; step < expected.size(); step++) {
        assertThat(actual.get(step)).isEqualTo(expected.get(step));
      }
      long refused = expected.stream().filter(step -> step.endsWith("refused")).count();
      assertThat(refused).isBetween(expected.size() / 20L, expected.size() / 2L);
    }
  }

  /** Makes every access many times under a policy that permits nothing, and lists the results. */
  static final class Trace implements LongFunction<List<String>> {
    private static final Object[] VALUES = {null, "text", "other", 100_000, 2.5};

    private final List<String> steps = new ArrayList<>();
    private final List<Object> bases = new ArrayList<>();

    /** A base and an offset that suit the access. */
    private record Spot(Object base, long offset) {}

    @Override
    public List<String> apply(long seed) {
      Environment.install(
          new Host() {
            @Override
            public boolean permits(Cause cause, String className) {
              return false;
            }
          });
      steps.add("on the internal Unsafe: " + Environment.current().usesInternalUnsafe());
      // The objects of another loader are found through a table, and the others by tests in turn.
      try (RuntimeCopy other = RuntimeCopy.plain()) {
        bases.addAll(
            List.of(
                new Parent(),
                new Child(),
                new Stranger(),
                other.instanceOf(Child.class),
                other.instanceOf(Stranger.class)));
        bases.addAll(
            List.of(
                new byte[19],
                new boolean[11],
                new short[5],
                new int[6],
                new long[3],
                new double[2],
                new int[0]));
        bases.addAll(List.of(new Object[4], new String[3], new Integer[3]));
        Random random = new Random(seed);
        for (Operation operation : Operation.all()) {
          if (operation.action().isAccess() && !operation.isNativeOnly()) {
            play(operation, random);
          }
        }
      } catch (Throwable thrown) {
        throw new AssertionError(steps.get(steps.size() - 1), thrown);
      }
      return steps;
    }

    private void play(Operation operation, Random random) throws Throwable {
      Site site = Site.of(operation.name(), random.nextBoolean());
      List<Spot> suiting = spotsFor(operation.type());
      for (int call = 0; call < CALLS; call++) {
        Spot spot = suiting.get(random.nextInt(suiting.size()));
        Object base =
            random.nextInt(12) == 0 ? bases.get(random.nextInt(bases.size())) : spot.base();
        long offset = spot.offset() + (random.nextInt(8) == 0 ? stray(random) : 0);
        String step = operation.name() + " " + base.getClass().getSimpleName() + " " + offset;
        try {
          steps.add(step + " " + access(site, operation, base, offset, random));
        } catch (UnsupportedOperationException refused) {
          steps.add(step + " refused");
        }
      }
    }

    private static Object access(
        Site site, Operation operation, Object base, long offset, Random random) throws Throwable {
      if (operation.type() != ValueType.REFERENCE) {
        int operands = operation.action().operands();
        long[] values = new long[2];
        for (int i = 0; i < operands; i++) {
          values[i] =
              operation.type() == ValueType.BOOLEAN || random.nextBoolean()
                  ? random.nextInt(2)
                  : random.nextInt(1 << 20);
        }
        // A companion cuts the result to its type.
        return site.bits(base, offset, values[0], values[1])
            << (Long.SIZE - Byte.SIZE * operation.type().primitiveSize());
      }
      int operands = operation.action().operands();
      Object first = operands > 0 ? VALUES[random.nextInt(VALUES.length)] : null;
      Object second = operands > 1 ? VALUES[random.nextInt(VALUES.length)] : null;
      Object result = site.reference(base, offset, first, second);
      return operation.action() == Action.COMPARE_AND_SWAP ? result != null : result;
    }

    private static long stray(Random random) {
      long[] far = {1L << 31, 1L << 32, 1L << 34, 1L << 35, Long.MIN_VALUE, Long.MAX_VALUE - 16};
      return random.nextInt(4) == 0 ? far[random.nextInt(far.length)] : random.nextInt(-9, 10);
    }

    private List<Spot> spotsFor(ValueType type) {
      Backend backend = Environment.current().backend;
      int size = backend.sizeOf(type);
      List<Spot> spots = new ArrayList<>();
      for (Object base : bases) {
        Class<?> element = base.getClass().getComponentType();
        if (element != null && element.isPrimitive() == (type != ValueType.REFERENCE)) {
          long first = backend.arrayBaseOffset(ValueType.of(element));
          long bytes = (long) Array.getLength(base) * backend.sizeOf(ValueType.of(element));
          spots.addAll(List.of(new Spot(base, first), new Spot(base, first + bytes - size)));
        }
        for (Class<?> at = base.getClass(); at != null; at = at.getSuperclass()) {
          for (Field field : at.getDeclaredFields()) {
            if (ValueType.of(field.getType()).primitiveSize() == type.primitiveSize()) {
              spots.addAll(Collections.nCopies(2, new Spot(base, backend.offsetOf(field))));
            }
          }
        }
      }
      return spots;
    }
  }
}
