package io.github.fastfields.it.agent.programs;

/** Tells real offsets from computed ones: computed ones put the statics much further out. */
public final class PrintsOffsets {
  static int shared;

  byte small;
  long wide;
  int middle = 42;

  public static void main(String[] args) throws NoSuchFieldException {
    System.out.println(
        Unsafes.UNSAFE.staticFieldOffset(PrintsOffsets.class.getDeclaredField("shared")));
    for (String name : new String[] {"small", "wide", "middle"}) {
      System.out.println(Unsafes.offset(PrintsOffsets.class, name));
    }
    long middle = Unsafes.offset(PrintsOffsets.class, "middle");
    System.out.println(Unsafes.UNSAFE.getInt(new PrintsOffsets(), middle));
  }
}
