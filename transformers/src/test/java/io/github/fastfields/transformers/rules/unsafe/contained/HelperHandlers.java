package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.testing.Transcript;
import io.github.fastfields.transformers.testing.Unsafes;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Offset helpers whose handlers do run, so that a call to them must stay. */
@SuppressWarnings({"ReturnValueIgnored", "CheckReturnValue"})
class HelperHandlers implements Callable<Object> {
  private static final List<String> EVENTS = new ArrayList<>();

  static final class Present {
    static final Unsafe U = Unsafes.UNSAFE;
  }

  static final class Absent {
    static final Unsafe U = null;
  }

  static final class Broken {
    static final Unsafe U = Unsafes.UNSAFE;

    static {
      Integer.parseInt("broken");
    }
  }

  static final class Probes {

    private static final long VALUE = offset();
    volatile int value = 2;

    private static long offset() {
      try {
        Probes.class.getDeclaredField("missing");
      } catch (NoSuchFieldException e) {
        EVENTS.add("legacy");
      }
      try {
        Field field = Probes.class.getDeclaredField("value");
        return Present.U.objectFieldOffset(field); // unsafe: kept (offset-still-needed)
      } catch (NoSuchFieldException e) {
        throw new IllegalStateException(e);
      }
    }

    static int read() {
      return Unsafes.UNSAFE.getIntVolatile(new Probes(), VALUE); // unsafe: direct
    }
  }

  static final class Reads {

    private static final long VALUE = offset();
    volatile int value = 2;

    private static long offset() {
      try {
        Reads.class.getDeclaredField("value").get(null);
      } catch (ReflectiveOperationException | NullPointerException e) {
        EVENTS.add("not static");
      }
      try {
        Field field = Reads.class.getDeclaredField("value");
        return Present.U.objectFieldOffset(field); // unsafe: kept (offset-still-needed)
      } catch (NoSuchFieldException e) {
        throw new IllegalStateException(e);
      }
    }

    static int read() {
      return Unsafes.UNSAFE.getIntVolatile(new Reads(), VALUE); // unsafe: direct
    }
  }

  static final class CatchesNull {

    private static final long VALUE = offset();
    volatile int value = 2;

    private static long offset() {
      try {
        Field field = CatchesNull.class.getDeclaredField("value");
        return Absent.U.objectFieldOffset(field); // unsafe: kept (offset-still-needed)
      } catch (Exception e) {
        EVENTS.add("no Unsafe");
        throw new IllegalStateException(e);
      }
    }

    static int read() {
      return Unsafes.UNSAFE.getIntVolatile(new CatchesNull(), VALUE); // unsafe: direct
    }
  }

  static final class CatchesError {

    private static final long VALUE = offset();
    volatile int value = 2;

    private static long offset() {
      try {
        Field field = CatchesError.class.getDeclaredField("value");
        return Broken.U.objectFieldOffset(field); // unsafe: kept (offset-still-needed)
      } catch (Throwable e) {
        EVENTS.add("broken");
        throw new IllegalStateException(e);
      }
    }

    static int read() {
      return Unsafes.UNSAFE.getIntVolatile(new CatchesError(), VALUE); // unsafe: direct
    }
  }

  static final class NeverNull {

    private static final long VALUE = offset();
    volatile int value = 2;

    private static long offset() {
      try {
        Field field = NeverNull.class.getDeclaredField("value");
        return Present.U.objectFieldOffset(field); // unsafe: direct
      } catch (Exception e) {
        EVENTS.add("never");
        throw new IllegalStateException(e);
      }
    }

    static int read() {
      return Unsafes.UNSAFE.getIntVolatile(new NeverNull(), VALUE); // unsafe: direct
    }
  }

  @Override
  public Object call() {
    Transcript steps = new Transcript().add(Probes::read).add(Reads::read).add(NeverNull::read);
    return steps.addType(CatchesNull::read).addType(CatchesError::read) + " " + EVENTS;
  }
}
