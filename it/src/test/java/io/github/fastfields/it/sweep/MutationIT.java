package io.github.fastfields.it.sweep;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.subject.ClassFiles;
import io.github.fastfields.it.subject.Effort;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Feeds the transformer damaged and odd versions of real classes in which it finds sites. */
@Tag("long")
class MutationIT {
  private static final Duration UNTIL_HUNG = Duration.ofMinutes(1);
  private static final List<String> LIBRARIES =
      List.of(
          "jctools-core",
          "disruptor",
          "guava-3",
          "agrona",
          "kryo",
          "lz4-java",
          "reactor-core",
          "jna-5",
          "junit-4");
  private static final List<Target> TARGETS =
      List.of(Target.WITH_RUNTIME, Target.SELF_CONTAINED, Target.WITH_RUNTIME.withFixedMembers());

  private static ClassFiles libraries;

  @BeforeContainer
  static void readLibraries() throws IOException {
    Map<String, byte[]> all = new HashMap<>();
    for (String library : LIBRARIES) {
      for (Path jar : Jvm.jars(library)) {
        all.putAll(ClassFiles.read(jar).byName());
      }
    }
    libraries = new ClassFiles(all);
  }

  @Provide
  Arbitrary<String> classesWithSites() {
    return Arbitraries.of(
        libraries.byName().keySet().stream()
            .filter(name -> libraries.transform(name, Target.WITH_RUNTIME).changed())
            .sorted()
            .toList());
  }

  @AddLifecycleHook(Effort.class)
  @Property(seed = "52", tries = 3000, edgeCases = EdgeCasesMode.NONE)
  void aMutantIsLeftAloneOrRewrittenToVerifiableBytes(
      @ForAll("classesWithSites") String name,
      @ForAll @Size(min = 1, max = 3) List<Mutation> mutations,
      @ForAll long seed) {
    Random random = new Random(seed ^ name.hashCode());
    Target target = TARGETS.get(random.nextInt(TARGETS.size()));
    byte[] mutant = Mutation.applyAll(mutations, libraries.byName().get(name), random);
    Map<String, byte[]> own = Map.of(name, mutant);
    Neighbours neighbours =
        new Neighbours(other -> own.getOrDefault(other, find(other)), packageOf(name));

    Result result =
        assertTimeoutPreemptively(
            UNTIL_HUNG,
            () ->
                new Transformer(ClassFiles.ALL_RULES, target)
                    .transform(name, mutant, "", neighbours));

    boolean verified = Judges.hotSpot(loaderWith(own)).objectionTo(name) == null;
    if (verified && result.changed()) {
      Judges.Verifier after = Judges.hotSpot(loaderWith(result.classes()));
      assertThat(Judges.faultsIn(result, name, mutant, after)).isEmpty();
    }
    // The transformer turns every exception into a failure, so a bug in a rule shows as one.
    if (verified && survivesAsm(mutant)) {
      assertThat(result.failure()).isNull();
    }
    Statistics.collect(verified ? "valid" : "invalid", result.changed() ? "changed" : "left");
    Statistics.coverage(
        coverage -> {
          coverage.check("valid", "changed").percentage(share -> share > 10);
          coverage.check("invalid", "left").percentage(share -> share > 10);
        });
  }

  /** The JVM ignores some damage, as in an annotation, that stops any bytecode tool. */
  private static boolean survivesAsm(byte[] bytes) {
    try {
      ClassNode node = new ClassNode();
      new ClassReader(bytes).accept(node, ClassReader.EXPAND_FRAMES);
      node.accept(new ClassWriter(0));
      return true;
    } catch (RuntimeException | AssertionError | OutOfMemoryError malformed) {
      return false;
    }
  }

  private static Set<String> packageOf(String name) {
    String prefix = name.substring(0, name.lastIndexOf('/') + 1);
    return libraries.byName().keySet().stream()
        .filter(other -> other.startsWith(prefix))
        .collect(toSet());
  }

  private static byte[] find(String name) {
    return libraries.byName().get(name);
  }

  private static ClassLoader loaderWith(Map<String, byte[]> changes) {
    return new BytesLoader(name -> changes.getOrDefault(name, find(name)));
  }
}
