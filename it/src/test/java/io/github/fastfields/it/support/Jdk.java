package io.github.fastfields.it.support;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The two kinds of JDK on which fastfields behaves differently. */
public enum Jdk {
  /** The oldest installed JDK from 17 to 21. It has no FFM, and always allows Unsafe. */
  JDK_17,
  /** The newest installed JDK from 24 up. It warns about Unsafe, and can refuse it. */
  JDK_25;

  static {
    // Maven shows how many tests were skipped, but not why.
    for (Jdk kind : values()) {
      System.out.println(
          kind.find()
              .map(jdk -> "Tests for " + kind + " run on " + jdk.home() + ".")
              .orElse("Tests for " + kind + " are skipped: " + kind.whyNone() + "."));
    }
    for (InstalledJdk other : others()) {
      String more = other.kind().isPresent() ? "the rest, unless -Plong is given" : "the rest";
      System.out.println("EveryJdkIT runs on " + other.home() + ". Skipped there: " + more + ".");
    }
  }

  /** The JDKs that were found, and stand for neither kind. */
  public static List<InstalledJdk> others() {
    List<InstalledJdk> others = new ArrayList<>(InstalledJdk.all());
    Stream.of(values()).forEach(kind -> kind.find().ifPresent(others::remove));
    return others;
  }

  public Optional<InstalledJdk> find() {
    return InstalledJdk.all().stream()
        .filter(jdk -> jdk.kind().equals(Optional.of(this)))
        .reduce((older, newer) -> this == JDK_17 ? older : newer);
  }

  /** Without such a JDK, the test is skipped. */
  public InstalledJdk installed() {
    return find().orElseGet(() -> abort(whyNone()));
  }

  private String whyNone() {
    return "no JDK " + (this == JDK_17 ? "from 17 to 21" : "24 or later") + " was found";
  }

  public Path home() {
    return installed().home();
  }

  public String tool(String name) {
    return installed().tool(name);
  }
}
