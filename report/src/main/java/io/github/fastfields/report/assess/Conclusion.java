package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on a whole report, and what to do about it, in words.
 *
 * @param command how to start the program for the next step
 * @param caveat what the verdict rests on
 */
public record Conclusion(String headline, String next, String command, @Nullable String caveat) {
  private static final String AGENT = "-javaagent:fastfields.jar";
  private static final String DENY = "--sun-misc-unsafe-memory-access=deny";

  public static Conclusion on(Assessment report) {
    Readiness verdict = report.verdict();
    return new Conclusion(
        headline(report, verdict), next(report, verdict), command(report, verdict), caveat(report));
  }

  private static String headline(Assessment report, Readiness verdict) {
    long worst = report.jars.stream().filter(jar -> jar.verdict() == verdict).count();
    long users = report.jars.stream().filter(jar -> jar.unsafeSites() > 0).count();
    return switch (verdict) {
      case NEEDS_DEFAULT_MODE ->
          "Not ready for deny: " + jars(worst, "need") + " the agent's default mode.";
      case UNKNOWN -> "No verdict: " + jars(worst, "hold") + " classes that could not be read.";
      case READY_WITH_FLAGS, READY ->
          "Ready for deny with fastfields"
              + (needsNativeAccess(report) ? " and native access: " : ": ")
              + jars(users, "use")
              + " Unsafe.";
      case NO_UNSAFE -> "Ready for deny: no call that it refuses was found.";
    };
  }

  private static String jars(long number, String verb) {
    return Words.count(number, "jar") + " " + verb + (number == 1 ? "s" : "");
  }

  private static String next(Assessment report, Readiness verdict) {
    Run run = report.run;
    return switch (verdict) {
      case NEEDS_DEFAULT_MODE -> {
        if (run == null) {
          yield "Run with the agent. Its default mode lets the remaining calls through, even under"
              + " deny, and its report shows which of them your program reaches:";
        }
        yield (run.strict() ? "Drop strict=true" : "Do not add strict=true")
            + " until the remedies are applied. The default mode lets the remaining calls through,"
            + " even under deny:";
      }
      case UNKNOWN -> "Mend or replace those classes. Until then, use the agent's default mode:";
      case READY_WITH_FLAGS, READY -> {
        if (run == null) {
          yield "A scan cannot see what each site will meet, so confirm this by running your tests"
              + " on JDK 23 or later:";
        }
        yield run.strict() && isDenied(run)
            ? "Keep deny on, with these flags:"
            : "Turn on deny (JDK 23 or later):";
      }
      case NO_UNSAFE -> "Turn on deny (JDK 23 or later):";
    };
  }

  private static String command(Assessment report, Readiness verdict) {

    List<String> words = new ArrayList<>(List.of("java"));
    switch (verdict) {
      case NEEDS_DEFAULT_MODE, UNKNOWN ->
          words.add(report.run == null ? AGENT + "=report=fastfields.html" : AGENT);
      case READY_WITH_FLAGS, READY -> words.addAll(List.of(AGENT + "=strict=true", DENY));
      case NO_UNSAFE -> words.add(DENY);
    }
    // The agent opens packages itself, so it needs no other flag.
    if (needsNativeAccess(report)) {
      words.add(Assessment.NATIVE_ACCESS);
    }
    return String.join(" ", words) + " ...";
  }

  public static boolean isDenied(Run run) {
    return run.unsafeMemoryAccess().equals("deny");
  }

  private static boolean needsNativeAccess(Assessment report) {
    return report.flags().contains(Assessment.NATIVE_ACCESS);
  }

  private static String flagsWithoutAgent(Assessment report) {
    List<String> flags = report.flags();
    String more = flags.size() == 1 ? "" : " and " + Words.count(flags.size() - 1, "more flag");
    return "To do without the agent, rewrite the jars and pass " + flags.get(0) + more + ".";
  }

  private static @Nullable String caveat(Assessment report) {
    Run run = report.run;
    if (run == null) {
      return report.verdict() == Readiness.READY_WITH_FLAGS ? flagsWithoutAgent(report) : null;
    }
    if (report.sites.stream().anyMatch(AssessedSite::awaitsLaterJdk)) {
      return "This JDK allows Unsafe, so no site was linked. Confirm on JDK 23 or later.";
    }
    if (!run.safetyNet() && !isDenied(run)) {
      return "This covers what ran. Without the safety net or deny, calls by reflection go unseen.";
    }
    return run.unwatched().isEmpty()
        ? "This covers the classes and paths that this run used."
        : "This covers what ran. The safety net stopped watching its busiest methods.";
  }
}
