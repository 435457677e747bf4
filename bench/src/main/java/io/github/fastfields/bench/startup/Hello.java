package io.github.fastfields.bench.startup;

/** The smallest program: what it costs to have the agent when there is nothing to rewrite. */
public final class Hello {
  private Hello() {}

  public static void main(String[] args) {
    System.out.println("Hello, world");
  }
}
