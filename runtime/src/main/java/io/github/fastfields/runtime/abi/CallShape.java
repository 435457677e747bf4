package io.github.fastfields.runtime.abi;

/**
 * The three method types in which rewritten code calls the runtime. The JDK spins classes for each
 * new type that a call site has, so three start much faster than the dozens that Unsafe has.
 *
 * <p>After the {@code Unsafe} itself, an operation's reference arguments fill the {@code Object}
 * parameters in order and its primitives fill the {@code long} ones, as raw bits; the rest are null
 * or 0. A boolean result is 1 or 0, or non-null or null. Rewritten jars depend on all of this.
 */
public enum CallShape {
  /** {@code (base, offset, value, second value)}. */
  BITS("LJJJ", "J"),
  /** {@code (base, offset, value, second value)}. */
  REFERENCE("LJLL", "Ljava/lang/Object;"),
  /** {@code (source base, source offset, target base, target offset, bytes)}. */
  COPY("LJLJJ", "J");

  private final String parameters;
  private final String descriptor;

  CallShape(String parameters, String result) {
    this.parameters = parameters;
    this.descriptor =
        "(Lsun/misc/Unsafe;" + parameters.replace("L", "Ljava/lang/Object;") + ")" + result;
  }

  /** A letter for each parameter after the {@code Unsafe}: L for a reference, J for bits. */
  public String parameters() {
    return parameters;
  }

  public String descriptor() {
    return descriptor;
  }
}
