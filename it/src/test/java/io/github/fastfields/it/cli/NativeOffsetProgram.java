package io.github.fastfields.it.cli;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Asks for two offsets, of which one may go to a native method. */
public final class NativeOffsetProgram {
  int kept = 7;
  int passedOn;

  private static native void poke(Object base, long offset);

  public static void main(String[] arguments) throws Exception {
    Field instance = Unsafe.class.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Unsafe unsafe = (Unsafe) instance.get(null);
    NativeOffsetProgram base = new NativeOffsetProgram();
    long kept = unsafe.objectFieldOffset(NativeOffsetProgram.class.getDeclaredField("kept"));
    System.out.println(unsafe.getInt(base, kept));
    long passedOn =
        unsafe.objectFieldOffset(NativeOffsetProgram.class.getDeclaredField("passedOn"));
    if (arguments.length > 0) {
      poke(base, passedOn);
    }
    System.out.println("real");
  }
}
