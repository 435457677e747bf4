package io.github.fastfields.bench;

/** A JDK and a compiler. Both sides of a ratio run on the same one. */
public enum Column {
  JDK25_C2(25, "C2"),
  JDK25_C1(25, "C1"),
  JDK17_C2(17, "C2"),
  JDK17_C1(17, "C1"),
  /** C2 with {@code -XX:+UseBiasedLocking}, which JDK 17 is the last to have. */
  JDK17_BIASED(17, "biased");

  private final int jdk;
  private final String compiler;

  Column(int jdk, String compiler) {
    this.jdk = jdk;
    this.compiler = compiler;
  }

  public int jdk() {
    return jdk;
  }

  public String compiler() {
    return compiler;
  }
}
