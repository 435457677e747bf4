package io.github.fastfields.bench.runner;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.xml.sax.SAXException;

/** A JDK to fork. */
record Jdk(Path home, Runtime.Version version) {
  /** The first JDK that can warn about Unsafe, and the first where the agent links its calls. */
  private static final int FIRST_TO_WARN = 23;

  static Jdk at(Path home) throws IOException {
    Path file = home.resolve("release");
    if (!Files.isRegularFile(file)) {
      throw new BenchException(home + " is not a JDK's home: name the folder that holds bin/java.");
    }
    Properties release = new Properties();
    try (Reader text = Files.newBufferedReader(file)) {
      release.load(text);
    }
    String version = release.getProperty("JAVA_VERSION", "").replace("\"", "");
    if (!version.matches("[1-9]\\d+.*")) {
      throw new BenchException(home + " is Java " + version + ": name a JDK 17 or later.");
    }
    return new Jdk(home.toAbsolutePath(), Runtime.Version.parse(version));
  }

  /** Looks among the JDKs that the build found. */
  static Optional<Jdk> find(int feature) throws IOException {
    String query =
        "//toolchain[starts-with(concat(provides/version, '.'), '%d.')]//jdkHome"
            .formatted(feature);
    Path list = Build.require(Build.jdkList());
    try {
      // Parsed apart from the query, so that the file's namespace is ignored.
      Document jdks =
          DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(list.toFile());
      String home = XPathFactory.newInstance().newXPath().evaluate(query, jdks);
      return home.isEmpty() ? Optional.empty() : Optional.of(at(Path.of(home)));
    } catch (ParserConfigurationException | SAXException | XPathExpressionException e) {
      throw new IOException("cannot read " + list, e);
    }
  }

  String java() {
    return home.resolve("bin").resolve("java").toString();
  }

  boolean warnsAboutUnsafe() {
    return version.feature() >= FIRST_TO_WARN;
  }

  /** What a user who keeps Unsafe passes. */
  List<String> flagsWithoutAgent() {
    return warnsAboutUnsafe() ? List.of("--sun-misc-unsafe-memory-access=allow") : List.of();
  }

  /** Lets the agent use FFM. Under deny, Netty would leave the code that is being measured. */
  List<String> flagsWithAgent() {
    return warnsAboutUnsafe()
        ? List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow")
        : List.of();
  }
}
