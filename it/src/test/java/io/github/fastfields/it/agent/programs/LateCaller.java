package io.github.fastfields.it.agent.programs;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import sun.misc.Unsafe;

/**
 * Frees buffers by reflection, as libraries do: thousands from one class, and then one from
 * another.
 */
public final class LateCaller {
  private LateCaller() {}

  static final class Often {
    static void free(Method cleaner) throws Exception {
      cleaner.invoke(Unsafes.UNSAFE, ByteBuffer.allocateDirect(1));
    }
  }

  static final class Once {
    static void free(Method cleaner) throws Exception {
      cleaner.invoke(Unsafes.UNSAFE, ByteBuffer.allocateDirect(1));
    }
  }

  public static void main(String[] args) throws Exception {
    Method cleaner = Unsafe.class.getMethod("invokeCleaner", ByteBuffer.class);
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      Often.free(cleaner);
    }
    Thread.sleep(100);
    Once.free(cleaner);
    System.out.println("freed under " + System.getProperty("sun.misc.unsafe.memory.access"));
  }
}
