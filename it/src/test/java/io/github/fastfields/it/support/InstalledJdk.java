package io.github.fastfields.it.support;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A JDK on this machine, with its feature release, such as 21. */
public record InstalledJdk(int feature, Path home) {
  /**
   * Those from 17 up, oldest first: what the build found, or else the homes that are given as
   * {@code -Djdk.homes=/opt/jdk-21,/opt/jdk-24}.
   */
  public static List<InstalledJdk> all() {
    String chosen = System.getProperty("jdk.homes", "");
    Stream<Path> homes =
        chosen.isBlank()
            ? foundByTheBuild().filter(home -> Files.exists(home.resolve("release")))
            : Stream.of(chosen.split(",", -1)).map(Path::of);
    return homes
        .map(InstalledJdk::at)
        .filter(jdk -> jdk.feature >= 17)
        .distinct()
        .sorted(Comparator.comparingInt(InstalledJdk::feature))
        .toList();
  }

  /** The newest, for a test that needs this release or a later one, and is skipped without it. */
  public static InstalledJdk from(int feature) {
    return all().stream()
        .filter(jdk -> jdk.feature >= feature)
        .reduce((older, newer) -> newer)
        .orElseGet(() -> abort("no JDK " + feature + " or later was found"));
  }

  /** JDK 22 and 23 are of neither kind: they have FFM, but do not warn. */
  public Optional<Jdk> kind() {
    return feature <= 21
        ? Optional.of(Jdk.JDK_17)
        : feature >= 24 ? Optional.of(Jdk.JDK_25) : Optional.empty();
  }

  public boolean canRefuseUnsafe() {
    return feature >= 23;
  }

  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  private static InstalledJdk at(Path home) {
    Properties release = new Properties();
    try (Reader text = Files.newBufferedReader(home.resolve("release"))) {
      release.load(text);
    } catch (IOException e) {
      throw new UncheckedIOException(home + " is not a JDK's home, which has a file 'release'", e);
    }
    // The value is quoted, as in "21.0.5" or "26-ea".
    String feature = release.getProperty("JAVA_VERSION").split("\\D+", -1)[1];
    return new InstalledJdk(Integer.parseInt(feature), home);
  }

  private static Stream<Path> foundByTheBuild() {
    try {
      NodeList homes =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(new File(System.getProperty("fastfields.jdks")))
              .getElementsByTagName("jdkHome");
      return IntStream.range(0, homes.getLength())
          .mapToObj(index -> Path.of(homes.item(index).getTextContent()));
    } catch (IOException | ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("cannot read the build's list of JDKs", e);
    }
  }
}
