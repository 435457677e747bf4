package io.github.fastfields.cli;

import io.github.fastfields.agent.Premain;

/** The jar's main class. It is compiled for Java 8, so that an old JVM can say what is wrong. */
public final class JarMain {
  private JarMain() {}

  public static void main(String[] arguments) {
    if (Premain.jdkIsTooOld()) {
      System.err.println("fastfields: " + Premain.tooOld() + "; run it with a newer java");
      System.exit(Main.WRONG_USAGE);
    }
    Main.main(arguments);
  }
}
