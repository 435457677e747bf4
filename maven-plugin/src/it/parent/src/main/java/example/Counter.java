package example;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Self-contained output serves all of this class. */
public class Counter {
  private static final Unsafe U;
  private static final long COUNT;

  static {
    try {
      Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      U = (Unsafe) instance.get(null);
      COUNT = U.objectFieldOffset(Counter.class.getDeclaredField("count"));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private volatile long count;

  public long add(long amount) {
    return U.getAndAddLong(this, COUNT, amount) + amount;
  }

  static Unsafe unsafe() {
    return U;
  }

  public static void main(String[] arguments) {
    Counter counter = new Counter();
    counter.add(40);
    System.out.println("count " + counter.add(2));
  }
}
