package io.github.fastfields.it.oracle;

import static java.lang.reflect.Modifier.FINAL;
import static java.lang.reflect.Modifier.PRIVATE;
import static java.lang.reflect.Modifier.PUBLIC;
import static java.lang.reflect.Modifier.STATIC;
import static java.lang.reflect.Modifier.VOLATILE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.oracle.Hierarchy.Member;
import io.github.fastfields.it.oracle.Hierarchy.Shape;
import io.github.fastfields.it.oracle.Player.Answer;
import io.github.fastfields.it.oracle.Player.Request;
import io.github.fastfields.it.subject.ClassFiles;
import io.github.fastfields.it.subject.Effort;
import io.github.fastfields.it.subject.Figures;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.transformers.model.Target;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.objectweb.asm.Opcodes;

/**
 * Plays the same scenarios on the real Unsafe and in every {@link Setup}. Where the JDK refuses the
 * last resort, exactly the documented accesses must throw, and they must change nothing.
 */
@Tag("long")
class DifferentialIT {
  private static final Map<Setup, Fork> forks = new EnumMap<>(Setup.class);
  private static final Set<Call> played = new HashSet<>();
  private static final Set<Target> changedFor = new HashSet<>();
  private static Path folder;
  private static Fork real;
  private static int scenarios;
  private static long calls;

  @BeforeContainer
  static void startForks() throws IOException {
    folder = Files.createTempDirectory(Jvm.TEST_CLASSES.getParent(), "oracle");
    real = new Fork(Jvm.on(Jdk.JDK_25).allow().flags("-XX:TieredStopAtLevel=1"), folder);
    for (Setup setup : Setup.values()) {
      forks.put(setup, new Fork(setup.jvm(), folder.resolve(setup.name())));
    }
  }

  @AddLifecycleHook(Effort.class)
  @Property(seed = "75", tries = 50, edgeCases = EdgeCasesMode.NONE)
  void rewrittenCodeDoesWhatUnsafeDoes(@ForAll("scenarios") Scenario scenario) throws Exception {
    compare(scenario);
  }

  /** The sites pass through a chain of guards and a switch, and then overflow. */
  @Example
  void oneSiteServesMoreFieldsThanItCanLink() throws Exception {
    compareOnEveryField(Call.named("getAndAddInt", 3), Kind.INT, 3, 150);
  }

  @Example
  void oneSiteServesMoreClassesAtOneOffsetThanItCanLink() throws Exception {
    compareOnEveryField(Call.named("compareAndSwapObject", 4), Kind.STRING, 30, 2);
  }

  private static void compareOnEveryField(Call call, Kind kind, int classes, int fieldsEach)
      throws Exception {
    Shape shape =
        new Shape(Opcodes.V17, 0, Collections.nCopies(fieldsEach, new Member(kind, PRIVATE)));
    Hierarchy hierarchy = new Hierarchy(Collections.nCopies(classes, shape));
    Steps draw = new Steps(hierarchy, 0);
    List<Step> steps =
        hierarchy.slots().stream().map(slot -> draw.onField(call, slot, Site.SHARED)).toList();
    compare(new Scenario(hierarchy, steps, Scenario.HOT));
  }

  @Example
  void everyAccessWorksOnEveryKindOfPlace() throws Exception {
    compare(EveryAccess.scenario());
  }

  @Provide
  Arbitrary<Scenario> scenarios() {
    Arbitrary<Member> members =
        Combinators.combine(
                Arbitraries.of(Kind.class),
                Arbitraries.of(PUBLIC, 0, PRIVATE),
                Arbitraries.of(0, VOLATILE, FINAL),
                Arbitraries.of(0, 0, 0, STATIC))
            .as((kind, access, mode, scope) -> new Member(kind, access | mode | scope));
    Arbitrary<Hierarchy> hierarchies =
        Combinators.combine(
                Arbitraries.of(Opcodes.V17, Opcodes.V1_8, Opcodes.V1_5),
                Arbitraries.of(0, 1, 1, 2),
                members.list().ofMinSize(1).ofMaxSize(12))
            .as(Shape::new)
            .list()
            .ofMinSize(1)
            .ofMaxSize(5)
            .map(Hierarchy::new);
    Arbitrary<List<Long>> seeds =
        Arbitraries.longs()
            .withDistribution(RandomDistribution.uniform())
            .list()
            .ofMaxSize(150)
            .withSizeDistribution(RandomDistribution.uniform());
    return Combinators.combine(hierarchies, seeds, Arbitraries.of(1, 3, Scenario.HOT))
        .as(
            (hierarchy, drawn, rounds) ->
                new Scenario(
                    hierarchy,
                    drawn.stream().map(seed -> new Steps(hierarchy, seed).any()).toList(),
                    rounds));
  }

  private static void compare(Scenario scenario) throws Exception {
    ClassFiles classes = new ClassFiles(Generator.classesOf(scenario));
    File original = write(classes);
    Map<Target, File> folders = new HashMap<>();
    folders.put(null, original);
    for (Target target : List.of(Target.WITH_RUNTIME, Target.SELF_CONTAINED)) {
      ClassFiles rewritten = classes.rewritten(target);
      folders.put(target, write(rewritten));
      if (!rewritten.equals(classes)) {
        changedFor.add(target);
      }
    }
    Answer allowing = real.play(new Request(scenario, original, false));
    Answer refusing = real.play(new Request(scenario, original, true));
    for (Setup setup : Setup.values()) {
      Answer expected = setup.refusesLastResort() ? refusing : allowing;
      Request request = new Request(scenario, folders.get(setup.target()), false);
      Answer actual = forks.get(setup).play(request);
      List<Step> steps = scenario.steps();
      for (int at = 0; at < expected.outcomes().size(); at++) {
        if (!actual.outcomes().get(at).equals(expected.outcomes().get(at))) {
          assertThat(actual.outcomes().get(at))
              .as("%s, round %d of %s", setup, at / steps.size(), steps.get(at % steps.size()))
              .isEqualTo(expected.outcomes().get(at));
        }
      }
      assertThat(actual.memory()).as("memory, %s", setup).isEqualTo(expected.memory());
    }
    scenario.steps().forEach(step -> played.add(step.call()));
    scenarios++;
    calls += allowing.outcomes().size();
  }

  private static File write(ClassFiles classes) throws IOException {
    return classes.writeTo(Files.createTempDirectory(folder, "classes")).toFile();
  }

  @AfterContainer
  static void everyCallWasPlayedOnRewrittenSites() throws Exception {
    try {
      Figures.keep("differential", "scenarios=" + scenarios + "\ncalls=" + calls + "\n");
      assertThat(played).hasSize(75);
      assertThat(changedFor).hasSize(2);
      for (Setup setup : Setup.values()) {
        String errors = forks.get(setup).finish();
        if (setup != Setup.AGENT_STRICT) {
          assertThat(errors).as("standard error, %s", setup).isEmpty();
        }
      }
      for (Setup setup : List.of(Setup.AGENT_LINKING, Setup.AGENT_STRICT)) {
        JsonReport report = reportOf(setup);
        assertThat(report.outcomes("unsafe", "generated.")).containsOnly("direct", "linked");
        assertThat(report.netCalls()).isEmpty();
        assertThat(
                report.sites().stream()
                    .filter(site -> "true".equals(site.get("overflowed")))
                    .map(site -> site.get("method")))
            .contains("getAndAddInt_3", "compareAndSwapObject_4");
      }
      assertThat(reportOf(Setup.AGENT_ON_JDK_17).outcomes("unsafe", "generated."))
          .containsOnly("direct", "linked");
    } finally {
      forks.values().forEach(Fork::close);
      if (real != null) {
        real.close();
      }
    }
  }

  private static JsonReport reportOf(Setup setup) throws IOException {
    return JsonReport.read(folder.resolve(setup.name()).resolve(Setup.REPORT));
  }
}
