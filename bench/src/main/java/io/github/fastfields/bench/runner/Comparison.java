package io.github.fastfields.bench.runner;

import io.github.fastfields.bench.Column;
import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.runner.Cell.Score;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Measures one cell: in each round, a fork without the agent and one with it take turns. */
final class Comparison {
  /** Touched in advance, since a short fork would otherwise measure the heap's page faults. */
  private static final List<String> HEAP =
      List.of("-XX:+UseG1GC", "-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch");

  static {
    // JMH would refuse to run the forks side by side.
    System.setProperty("jmh.ignoreLock", "true");
  }

  private final Workload workload;
  private final Column column;
  private final Effort effort;
  private final Forking forking;
  private final Jdk jdk;
  private final Path logs;

  Comparison(Workload workload, Column column, Effort effort, Forking forking, Path logs)
      throws IOException {
    this.workload = workload;
    this.column = column;
    this.effort = effort;
    this.forking = forking;
    this.jdk = forking.jdk(column.jdk());
    this.logs = logs;
  }

  Cell run() throws IOException {
    List<Score> before = new ArrayList<>();
    List<Score> after = new ArrayList<>();
    Map<String, List<Score>> beside = new LinkedHashMap<>();
    for (int round = 0; round < effort.rounds(); round++) {
      Path report = file("report.json");
      Files.deleteIfExists(report);
      Map<String, CompletableFuture<Score>> others = new LinkedHashMap<>();
      try (Turns turns = new Turns()) {
        CompletableFuture<Score> without = turns.start(this::withoutAgent);
        CompletableFuture<Score> with = turns.start(port -> withAgent(report, port));
        for (Row.Beside other :
            effort.alternatives() ? workload.beside(column) : List.<Row.Beside>of()) {
          others.put(other.value(), turns.start(port -> alternative(other, port)));
        }
        turns.run(warmups());
        turns.pinTo(isContended() ? null : forking.processor);
        turns.run(effort.iterations);
        before.add(without.join());
        after.add(with.join());
        others.forEach(
            (name, score) ->
                beside.computeIfAbsent(name, first -> new ArrayList<>()).add(score.join()));
      } catch (CompletionException failed) {
        throw failed.getCause() instanceof BenchException cause ? cause : failed;
      }
      if (forking.rewritten != null) {
        check(forking.rewritten.report());
      } else if (!forking.late) {
        check(report);
      }
    }
    String conditions = Machine.describe() + "; " + effort.describe() + forking.describe();
    return new Cell(
        workload.id(), column, jdk.version().toString(), conditions, before, after, beside);
  }

  private int warmups() {
    return effort.warmups * workload.row().warmup();
  }

  private boolean isContended() {
    return workload.type().isAnnotationPresent(Threads.class);
  }

  private Score withoutAgent(int port) {
    return fork(workload.method(), forking.withoutAgent(jdk), file("before.log"), port);
  }

  private Score withAgent(Path report, int port) {
    List<String> flags =
        forking.rewritten != null
            ? forking.on(forking.rewritten, jdk)
            : forking.withAgent(jdk, "report=" + report, "rules=default:" + workload.row().rule());
    return fork(workload.method(), flags, file("after.log"), port);
  }

  private void check(Path report) throws IOException {
    List<String> problems =
        new RewriteCheck(workload, forking.links(jdk)).problems(AgentReport.read(report));
    if (!problems.isEmpty()) {
      throw new BenchException(String.join("; ", problems) + ". See " + report);
    }
  }

  private Score alternative(Row.Beside other, int port) {
    List<String> flags = forking.withoutAgent(jdk);
    flags.addAll(List.of(other.flags()));
    String method = other.method().isEmpty() ? workload.method() : other.method();
    return fork(method, flags, file(other.value().replaceAll("\\W+", "-") + ".log"), port);
  }

  private Score fork(String method, List<String> sideFlags, Path log, int port) {
    List<String> flags = new ArrayList<>(HEAP);
    flags.addAll(compilerFlags());
    flags.addAll(sideFlags);
    Options options =
        new OptionsBuilder()
            .include("^" + Pattern.quote(workload.type().getName() + "." + method) + "$")
            .jvm(jdk.java())
            .jvmArgs(flags.toArray(String[]::new))
            .forks(1)
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .warmupIterations(warmups())
            .warmupTime(TimeValue.milliseconds(effort.millis))
            .measurementIterations(effort.iterations)
            .measurementTime(TimeValue.milliseconds(effort.millis))
            .addProfiler(WaitForTurn.class, Integer.toString(port))
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .output(log.toString())
            .build();
    try {
      RunResult result = new Runner(options).runSingle();
      Collection<IterationResult> iterations = result.getAggregatedResult().getIterationResults();
      List<Double> times = scores(iterations, IterationResult::getPrimaryResult);
      // Noise only slows one thread down, but it speeds up a thread whose rival it stops.

      return new Score(
          isContended() ? Ratio.median(times) : Collections.min(times),
          Ratio.median(scores(iterations, Comparison::allocation)));
    } catch (RunnerException e) {
      String cause = Objects.requireNonNullElse(e.getMessage(), "No benchmark is named " + method);
      throw new BenchException(cause + ". See " + log, e);
    }
  }

  private List<String> compilerFlags() {
    return switch (column) {
      case JDK25_C2, JDK17_C2 -> List.of();
      case JDK25_C1, JDK17_C1 -> List.of("-XX:TieredStopAtLevel=1");
      case JDK17_BIASED -> List.of("-XX:+UseBiasedLocking", "-XX:BiasedLockingStartupDelay=0");
    };
  }

  private static Result<?> allocation(IterationResult iteration) {
    return Objects.requireNonNull(iteration.getSecondaryResults().get("gc.alloc.rate.norm"));
  }

  private static List<Double> scores(
      Collection<IterationResult> iterations, Function<IterationResult, Result<?>> metric) {
    return iterations.stream().map(metric).map(Result::getScore).toList();
  }

  private Path file(String suffix) {
    return logs.resolve(
        "%s-%d-%s-%s".formatted(workload.id(), column.jdk(), column.compiler(), suffix));
  }
}
