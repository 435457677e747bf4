package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Fields that hold what their types forbid, and offsets that are no constants to the JIT. */
@SuppressWarnings("removal")
class IllTyped implements Callable<Object> {
  private static final Unsafe U = Unsafes.UNSAFE;
  static final long NEXT = Unsafes.offset(IllTyped.class, "next");
  static final long FLAG = Unsafes.offset(IllTyped.class, "flag");
  static final long OTHER = Unsafes.offset(IllTyped.class, "other");
  static final long COUNT = Unsafes.offset(IllTyped.class, "count");

  volatile IllTyped next;
  boolean flag;
  boolean other;
  int count;

  static final class Closer {
    static void close(Object node) {
      U.putObjectVolatile(node, NEXT, "closed"); // unsafe: kept (base-not-proven)
      U.putByte(node, FLAG, (byte) 2); // unsafe: kept (field-not-suited)
    }
  }

  private int plain() {
    long offset = Unsafes.offset(IllTyped.class, "count");
    U.putInt(this, offset, 1); // unsafe: direct
    return U.getInt(this, offset) + U.getInt(this, COUNT); // unsafe: direct, direct
  }

  private boolean reopen() {
    return U.compareAndSwapObject(this, NEXT, next, null); // unsafe: kept (field-holds-other-types)
  }

  @Override
  public Object call() {
    List<Object> seen = new ArrayList<>(List.of(plain()));
    Closer.close(this);
    seen.add(U.getObjectVolatile(this, NEXT)); // unsafe: kept (field-holds-other-types)
    seen.add(reopen());
    seen.add(U.getBoolean(this, FLAG)); // unsafe: kept (field-holds-other-types)
    long unseen = Unsafes.offset(IllTyped.class, " other".strip());
    U.putByte(this, unseen, (byte) 2); // unsafe: kept (offset-not-proven)
    seen.add(U.getBoolean(this, OTHER)); // unsafe: direct
    long variable = Unsafes.offset(IllTyped.class, "other");
    seen.add(U.getBoolean(this, variable)); // unsafe: kept (offset-not-proven)
    return seen;
  }
}
