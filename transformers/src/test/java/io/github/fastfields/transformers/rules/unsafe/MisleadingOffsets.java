package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Direct sites whose guard must send the access elsewhere, and sites that only look direct. */
final class MisleadingOffsets implements Callable<List<Object>> {
  static final long TEXT = Unsafes.offset(MisleadingOffsets.class, "text");
  static final long FIRST = Unsafes.offset(One.class, "first");
  static final long FOUND = find(new Overrider());
  static final long FLAG = Unsafes.offset(MisleadingOffsets.class, "flag");
  static Unsafe missing;

  String text = "text";
  volatile boolean flag;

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

  static long find(Finder finder) {
    return finder.find();
  }

  /** C2 cannot tell which field this is, and so repeats the read in a loop. */
  static int first(Object base) {
    return UNSAFE.getInt(base, FIRST); // unsafe: linked
  }

  @Override
  public List<Object> call() {
    List<Object> seen = new ArrayList<>(List.of(first(new One()), first(new Twin())));
    seen.add(UNSAFE.getInt(new One(), FOUND)); // unsafe: direct
    seen.add(UNSAFE.getInt(new Twin(), FIRST)); // unsafe: linked
    seen.add(UNSAFE.getInt(new One(), Unsafes.offset(One.class, "first"))); // unsafe: linked
    seen.add(UNSAFE.getBooleanVolatile(this, FLAG)); // unsafe: linked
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
