package io.github.fastfields.it.support;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Path;
import java.util.List;

/** The two kinds of JDK on which fastfields behaves differently. */
public enum Jdk {
  /** The oldest installed JDK from 17 to 21. It has no FFM, and always allows Unsafe. */
  JDK_17,
  /** The newest installed JDK from 24 up. It warns about Unsafe, and can refuse it. */
  JDK_25;

  /** Without an old JDK a test is skipped, visibly. Without a new one it fails. */
  public InstalledJdk installed() {
    List<InstalledJdk> all = InstalledJdk.all();
    if (this == JDK_17) {
      return all.stream()
          .filter(jdk -> jdk.feature() <= 21)
          .findFirst()
          .orElseGet(() -> abort("no JDK from 17 to 21 is among " + all));
    }
    return all.stream()
        .filter(jdk -> jdk.feature() >= 24)
        .reduce((older, newer) -> newer)
        .orElseThrow(() -> new AssertionError("the tests need a JDK 24 or later, and have " + all));
  }

  public Path home() {
    return installed().home();
  }

  public String tool(String name) {
    return installed().tool(name);
  }
}
