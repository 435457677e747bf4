package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Direct sites whose guard must send the access elsewhere. */
final class MisleadingOffsets implements Callable<List<Object>> {
  static final long TEXT = Unsafes.offset(MisleadingOffsets.class, "text");
  static final long FIRST = Unsafes.offset(One.class, "first");
  static Unsafe missing;

  String text = "text";

  static final class One {
    int first = 1;
    int second = 2;
  }

  static final class Twin {
    int first = 10;
  }

  /** The helper that the analysis reads is not the one that runs. */
  static class Finder {
    long find() {
      return Unsafes.offset(One.class, "first");
    }
  }

  static final class Overrider extends Finder {
    @Override
    long find() {
      return Unsafes.offset(One.class, "second");
    }
  }

  static int first(Object base) {
    return UNSAFE.getInt(base, FIRST); // unsafe: direct
  }

  @Override
  public List<Object> call() {
    List<Object> seen = new ArrayList<>(List.of(first(new One()), first(new Twin())));
    Finder finder = new Overrider();
    seen.add(UNSAFE.getInt(new One(), finder.find())); // unsafe: direct
    seen.add(UNSAFE.compareAndSwapObject(this, TEXT, 42, "never")); // unsafe: direct
    UNSAFE.putObject(this, TEXT, 7); // unsafe: direct
    seen.add(UNSAFE.getAndSetObject(this, TEXT, "again")); // unsafe: direct
    try {
      seen.add(missing.getObject(this, TEXT)); // unsafe: direct
    } catch (NullPointerException expected) {
      seen.add("a null Unsafe throws");
    }
    seen.add(text);
    return seen;
  }
}
