package io.github.fastfields.bench.runner;

import io.github.fastfields.bench.Column;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "speed",
    description = "Runs the JMH benchmarks without and with the agent, in alternating forks.")
final class SpeedCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PATTERN",
      description = "Regular expressions to find in a row's id or name, in any case.")
  List<Pattern> patterns = new ArrayList<>();

  @Option(names = "--jdk", split = ",", paramLabel = "17|25", description = "Only these JDKs.")
  List<Integer> jdks = new ArrayList<>();

  @Option(
      names = "--compiler",
      split = ",",
      paramLabel = "C2|C1|biased",
      description = "Only these compilers.")
  List<String> compilers = new ArrayList<>();

  @Option(names = "--list", description = "Print the chosen cells and measure nothing.")
  boolean list;

  @Option(names = "--resume", description = "Skip the cells that the results already hold.")
  boolean resume;

  @Option(
      names = "--stop-after",
      paramLabel = "SECONDS",
      description = "Start no cell after this long. Go on with --resume.")
  @Nullable Integer stopAfter;

  @Option(
      names = "--rewritten",
      description = "Measure jars that the agent's jar has rewritten, with no agent.")
  boolean rewritten;

  @Mixin Effort effort = new Effort();
  @Mixin Forking forking = new Forking();
  @Mixin Output output = new Output();

  private record Task(Workload workload, Column column) {
    @Override
    public String toString() {
      return "%-46s JDK %d %-6s".formatted(workload.id(), column.jdk(), column.compiler());
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    effort.validate();
    List<Workload> workloads = Workload.all();
    Results results = Results.in(output.folder());
    List<Task> tasks = choose(workloads);
    if (resume) {
      tasks.removeIf(task -> results.find(task.workload(), task.column()).isPresent());
    }
    if (list) {
      tasks.forEach(task -> System.out.println(task + " " + task.workload().row().value()));
      return 0;
    }
    for (Task task : tasks) {
      // A missing JDK or agent should stop the run now, not in a quarter of an hour.
      forking.withAgent(forking.jdk(task.column().jdk()));
    }
    if (rewritten && !tasks.isEmpty()) {
      Jdk jdk = forking.jdk(tasks.get(0).column().jdk());
      forking.rewritten = RewrittenJars.make(forking.agent, jdk, output.logs());
    }
    int failures = measure(tasks, results);
    results.draw(workloads);
    return failures == 0 ? 0 : 1;
  }

  /** Returns how many cells failed. One failure does not cost the rest of a long run. */
  private int measure(List<Task> tasks, Results results) throws IOException {
    Instant start = Instant.now();
    int failures = 0;
    int left = tasks.size();
    System.out.println("Each fork's output and report go to " + output.logs());
    for (Task task : tasks) {
      try {
        Cell cell =
            new Comparison(task.workload(), task.column(), effort, forking, output.logs()).run();
        results.put(cell);
        System.out.println(task + " " + summary(cell));
      } catch (BenchException e) {
        results.remove(task.workload(), task.column());
        System.err.println(task + " FAILED: " + e.getMessage());
        failures++;
      }
      left--;
      long seconds = Duration.between(start, Instant.now()).toSeconds();
      if (left > 0 && stopAfter != null && seconds >= stopAfter) {
        System.out.println("Stopped with " + left + " cells left. Go on with --resume.");
        break;
      }
    }
    return failures;
  }

  private static String summary(Cell cell) {
    StringBuilder line = new StringBuilder(cell.ratio().toString());
    line.append("  ").append(cell.time()).append(" ns  ").append(cell.allocation()).append(" B");
    cell.beside()
        .forEach((name, side) -> line.append("; " + name + " " + cell.speedOf(side).figure()));
    // Consoles differ in what they can print.
    return line.toString().replace("±", "+-").replace("→", "->");
  }

  private List<Task> choose(List<Workload> workloads) {
    for (Pattern pattern : patterns) {
      if (workloads.stream().noneMatch(workload -> matches(pattern, workload))) {
        throw new BenchException("No row matches '" + pattern + "'. See them with: speed --list");
      }
    }
    List<Task> tasks = new ArrayList<>();
    for (Workload workload : workloads) {
      if (patterns.isEmpty() || patterns.stream().anyMatch(p -> matches(p, workload))) {
        Stream.of(workload.row().columns())
            .filter(this::isChosen)
            .forEach(column -> tasks.add(new Task(workload, column)));
      }
    }
    if (tasks.isEmpty()) {
      throw new BenchException(
          "No chosen row has a cell for that --jdk and --compiler. See them with: speed --list");
    }
    return tasks;
  }

  private boolean isChosen(Column column) {
    if (effort.quick && jdks.isEmpty() && compilers.isEmpty()) {
      return column == Column.JDK25_C2;
    }
    return (jdks.isEmpty() || jdks.contains(column.jdk()))
        && (compilers.isEmpty()
            || compilers.stream().anyMatch(column.compiler()::equalsIgnoreCase));
  }

  private static boolean matches(Pattern pattern, Workload workload) {
    Pattern anyCase = Pattern.compile(pattern.pattern(), Pattern.CASE_INSENSITIVE);
    return Stream.of(workload.id(), workload.row().value()).anyMatch(anyCase.asPredicate());
  }
}
