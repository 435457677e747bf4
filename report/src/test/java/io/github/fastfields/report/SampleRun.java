package io.github.fastfields.report;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.Run.Trait;
import io.github.fastfields.transformers.model.Site;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Builds the run of one JVM, which by default observes on JDK 25. */
final class SampleRun {
  private static final AtomicInteger STARTED = new AtomicInteger();

  private final String id = "jvm-" + STARTED.incrementAndGet();
  private final Set<Trait> traits =
      new HashSet<>(Set.of(Trait.LINK, Trait.SAFETY_NET, Trait.SEES_INDIRECT_CALLS));
  private String jdk = "25.0.3";
  private List<Run.Link> links = List.of();
  private List<Call> calls = List.of();
  private List<String> unwatched = List.of();
  private List<String> permit = List.of();
  private List<String> unused = List.of();
  private Run.Folded folded = new Run.Folded(List.of(), 0);

  SampleRun jdk(String version) {
    jdk = version;
    return this;
  }

  SampleRun with(Trait trait, boolean holds) {
    if (holds) {
      traits.add(trait);
    } else {
      traits.remove(trait);
    }
    return this;
  }

  SampleRun strict(List<String> given, List<String> neverUsed) {
    permit = given;
    unused = neverUsed;
    return with(Trait.STRICT, true).with(Trait.SAFETY_NET, false).with(Trait.NATIVE_ACCESS, true);
  }

  SampleRun links(Run.Link... all) {
    links = List.of(all);
    return this;
  }

  SampleRun calls(Call... all) {
    calls = List.of(all);
    return this;
  }

  SampleRun unwatched(String... methods) {
    unwatched = List.of(methods);
    return this;
  }

  SampleRun folded(Run.Folded classes) {
    folded = classes;
    return this;
  }

  Run run() {
    return new Run(
        List.of(id),
        1,
        new Run.Setup(jdk, "warn", Set.copyOf(traits)),
        links,
        calls,
        unwatched,
        permit,
        unused,
        folded);
  }

  Report report(Site... sites) {
    List<Input> inputs =
        Stream.concat(
                Stream.of(sites).map(Site::origin), calls.stream().map(call -> call.at().origin()))
            .distinct()
            .map(Input::of)
            .toList();
    return new Report(inputs, List.of(sites), List.of(), run());
  }

  Assessment assess(Site... sites) {
    return new Assessment(report(sites));
  }
}
