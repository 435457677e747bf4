package io.github.fastfields.it.agent.programs;

/** Tells real offsets from computed ones: the JVM puts wide fields first, and fills gaps. */
public final class PrintsOffsets {
  byte small;
  long wide;
  int middle = 42;

  public static void main(String[] args) {
    for (String name : new String[] {"small", "wide", "middle"}) {
      System.out.println(Unsafes.offset(PrintsOffsets.class, name));
    }
    long middle = Unsafes.offset(PrintsOffsets.class, "middle");
    System.out.println(Unsafes.UNSAFE.getInt(new PrintsOffsets(), middle));
  }
}
