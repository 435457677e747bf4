package io.github.fastfields.it.subject;

import io.github.fastfields.it.support.Jvm;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Leaves what a test measured in {@code target/figures}. */
public final class Figures {
  private Figures() {}

  /** Saves the lines that a program printed, and reads them as properties. */
  public static Properties keep(String name, String printed) throws IOException {
    Path folder = Files.createDirectories(Jvm.TEST_CLASSES.resolveSibling("figures"));
    Files.writeString(folder.resolve(name + ".txt"), printed);
    Properties figures = new Properties();
    figures.load(new StringReader(printed));
    return figures;
  }
}
