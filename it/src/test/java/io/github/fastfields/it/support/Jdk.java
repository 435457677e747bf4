package io.github.fastfields.it.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;

/** The JDKs that the tests fork, out of those that the build found. */
public enum Jdk {
  /** The oldest that fastfields supports. */
  JDK_17(17, 17),
  /** One that can warn about Unsafe and refuse it. */
  JDK_25(24, 25);

  private final int lowest;
  private final int highest;

  Jdk(int lowest, int highest) {
    this.lowest = lowest;
    this.highest = highest;
  }

  /** Skips the test, visibly, on a machine without this JDK. */
  public Path home() {
    String feature = "number(substring-before(concat(provides/version, '.'), '.'))";
    String query =
        "//toolchain[%s >= %d and %s <= %d]//jdkHome".formatted(feature, lowest, feature, highest);
    String home;
    try {
      var jdks =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(new File(System.getProperty("fastfields.jdks")));
      home = XPathFactory.newInstance().newXPath().evaluate(query, jdks);
    } catch (Exception e) {
      throw new IllegalStateException("cannot read the build's list of JDKs", e);
    }
    assumeTrue(!home.isEmpty(), this + " is not installed");
    return Path.of(home);
  }

  public String tool(String name) {
    return home().resolve("bin").resolve(name).toString();
  }
}
