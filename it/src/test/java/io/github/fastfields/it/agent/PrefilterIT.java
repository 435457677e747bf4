package io.github.fastfields.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.agent.transform.Prefilter;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Mode;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The first stage knows the default rules' triggers without loading them. The two must agree. */
class PrefilterIT {
  private static final List<String> LIBRARIES =
      List.of(
          "guava-3", "reactor-core", "akka-actor", "scala-library", "netty-", "jctools", "kryo");

  private final Transformer rules =
      new Transformer(Options.DEFAULT, new Target(Mode.LINK, "a/Linker", true, Set.of()));
  private final Set<RuleId> met = EnumSet.noneOf(RuleId.class);
  private final Set<String> missed = new TreeSet<>();
  private int classes;
  private int passed;

  @Test
  void passesEveryClassWithASiteAndFewOthers() throws Exception {
    for (String library : LIBRARIES) {
      for (Path path : Jvm.jars(library)) {
        try (ZipFile jar = new ZipFile(path.toFile())) {
          for (ZipEntry entry : Collections.list(jar.entries())) {
            if (entry.getName().endsWith(".class")) {
              compare(entry.getName(), jar.getInputStream(entry).readAllBytes());
            }
          }
        }
      }
    }
    assertThat(passed).isLessThan(classes / 10);
    // The rules' own fixtures have every shape that they know.
    try (Stream<Path> files = Files.walk(Path.of("../transformers/target/test-classes"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        compare(file.toString(), Files.readAllBytes(file));
      }
    }
    assertThat(missed).isEmpty();
    assertThat(met).isEqualTo(Options.DEFAULT.rules());
  }

  private void compare(String name, byte[] bytes) {
    boolean passes = Prefilter.passes(bytes);
    classes++;
    passed += passes ? 1 : 0;
    for (Site site : rules.transform(name, bytes, "library").sites()) {
      met.add(site.rule());
      if (!passes) {
        missed.add(site.rule() + " " + name);
      }
    }
  }
}
