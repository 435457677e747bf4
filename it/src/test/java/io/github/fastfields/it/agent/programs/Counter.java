package io.github.fastfields.it.agent.programs;

/** The smallest program that needs the agent. It prints 42. */
public final class Counter {
  private static final long COUNT = Unsafes.offset(Counter.class, "count");

  volatile int count = 40;

  public int next() {
    Unsafes.UNSAFE.getAndAddInt(this, COUNT, 2);
    return Unsafes.UNSAFE.getIntVolatile(this, COUNT);
  }

  public static void main(String[] args) {
    System.out.println(new Counter().next());
  }
}
