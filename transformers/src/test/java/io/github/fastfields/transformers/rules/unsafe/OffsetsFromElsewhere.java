package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * What the agent meets: the helper, and perhaps the field, are in classes that it does not read.
 */
final class OffsetsFromElsewhere implements Callable<List<Object>> {
  static class Value {
    protected volatile long value;
    protected final int fixed = Integer.parseInt("1");
    String text = "text";
    float real = 2;
  }

  static class Padding extends Value {}

  static final class Sequence extends Padding {
    private static final long OWN = Unsafes.offset(Sequence.class, "own");
    private static final long VALUE = Unsafes.offset(Value.class, "value");
    private static final long FIXED = Unsafes.offset(Value.class, "fixed");
    private static final long TEXT = Unsafes.offset(Value.class, "text");
    private static final long REAL = Unsafes.offset(Value.class, "real");
    private static final long MISNAMED = Finder.next(Value.class, "text");

    private volatile int own;

    List<Object> use(Object untyped) {
      UNSAFE.putOrderedInt(this, OWN, 3); // unsafe: direct
      UNSAFE.putOrderedLong(this, VALUE, 4); // unsafe: direct
      // The runtime finds that these three are not what a VarHandle can do, or not that field.
      UNSAFE.putIntVolatile(this, FIXED, 5); // unsafe: direct
      int bits = UNSAFE.getIntVolatile(this, REAL); // unsafe: direct
      long other = UNSAFE.getLongVolatile(this, MISNAMED); // unsafe: direct
      boolean swapped = UNSAFE.compareAndSwapObject(this, TEXT, 42, "never"); // unsafe: direct
      long viaObject = UNSAFE.getLongVolatile(untyped, VALUE); // unsafe: linked
      return List.of(own, value, fixed, bits, other, swapped, text, viaObject);
    }
  }

  static final class Finder {
    /** It looks like the usual helper, and gives the offset of another field. */
    static long next(Class<?> type, String name) {
      return Unsafes.offset(type, name.equals("text") ? "value" : name);
    }
  }

  @Override
  public List<Object> call() {
    Sequence sequence = new Sequence();
    return sequence.use(sequence);
  }
}
