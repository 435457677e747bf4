package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import sun.misc.Unsafe;

/** Uses the members that deny leaves alone. */
class OtherMembers implements Callable<Object> {
  @Override
  public Object call() {
    List<Object> seen = new ArrayList<>();
    seen.add(Unsafe.ADDRESS_SIZE); // unsafe: linked
    seen.add(Unsafe.INVALID_FIELD_OFFSET); // The compiler inlines this constant.
    seen.add(Unsafe.ARRAY_DOUBLE_INDEX_SCALE); // unsafe: linked
    seen.add(UNSAFE.addressSize()); // unsafe: linked
    seen.add(UNSAFE.arrayIndexScale(String[].class)); // unsafe: linked
    seen.add(UNSAFE.getLoadAverage(new double[3], 0)); // unsafe: linked
    Consumer<Thread> wake = UNSAFE::unpark; // unsafe: linked
    wake.accept(Thread.currentThread());
    UNSAFE.park(false, 0); // unsafe: linked
    UNSAFE.park(true, 1); // unsafe: linked
    seen.add(UNSAFE.pageSize());
    return seen;
  }
}
