package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** An access for each cause of the last resort, and two near misses, each made until it is hot. */
public final class Unsupported {
  public static final int TIMES = 300;
  static final Integer CONSTANT = Integer.valueOf(args());

  final int fixed = args();
  long wide = 0x0101010101010101L;
  String text = "text";

  static final class Untouched {
    static int early = 5;
  }

  static final class FirstFlag {
    boolean flag;
  }

  private static int args() {
    return 7;
  }

  public static void main(String[] args) throws Exception {
    Unsupported it = new Unsupported();
    Field constant = Unsupported.class.getDeclaredField("CONSTANT");
    Field early = Untouched.class.getDeclaredField("early");
    Field trusted = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
    Method method = Object.class.getMethod("toString");
    byte[] bytes = new byte[16];
    long aligned = (Unsafe.ARRAY_BYTE_BASE_OFFSET + 7L) & -8;
    repeat(() -> UNSAFE.getAndAddLong(bytes, aligned, 1));
    repeat(() -> UNSAFE.getAndAddInt(it, Unsafes.offset(Unsupported.class, "fixed"), 1));
    repeat(() -> UNSAFE.getAndSetObject(Unsupported.class, UNSAFE.staticFieldOffset(constant), 8));
    repeat(() -> UNSAFE.getInt(UNSAFE.staticFieldBase(early), UNSAFE.staticFieldOffset(early)));
    repeat(() -> UNSAFE.getShort(it, Unsafes.offset(Unsupported.class, "wide")));
    repeat(() -> UNSAFE.getAndSetObject(it, Unsafes.offset(Unsupported.class, "text"), 9));
    repeat(() -> UNSAFE.getBoolean(method, Unsafes.offset(FirstFlag.class, "flag")));
    repeat(() -> UNSAFE.getObject(MethodHandles.Lookup.class, UNSAFE.staticFieldOffset(trusted)));
    long descriptor = Unsafes.offset(MethodType.class, "methodDescriptor");
    repeat(() -> UNSAFE.getObjectVolatile(MethodType.genericMethodType(77), descriptor));
    repeat(() -> UNSAFE.compareAndSwapObject(MethodType.genericMethodType(77), descriptor, "", ""));
    repeat(
        () -> {
          UNSAFE.invokeCleaner(ByteBuffer.allocateDirect(8));
          return "freed";
        });
    repeat(
        () -> {
          UNSAFE.freeMemory(UNSAFE.allocateMemory(8));
          return "allocated";
        });
  }

  /** Swallows a refusal, as a library's probe would. */
  private static void repeat(Callable<Object> access) throws Exception {
    Object last = null;
    for (int i = 0; i < TIMES; i++) {
      try {
        last = access.call();
      } catch (UnsupportedOperationException refused) {
        last = refused.getMessage();
      }
    }
    System.out.println(last);
  }
}
