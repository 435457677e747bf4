package io.github.fastfields.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on a whole report, and what to do about it, in words.
 *
 * @param command how to start the program for the next step
 * @param caveat what the verdict rests on
 */
record Advice(String headline, String next, String command, @Nullable String caveat) {
  private static final String AGENT = "-javaagent:fastfields.jar";
  private static final String DENY = "--sun-misc-unsafe-memory-access=deny";

  static Advice on(Assessment report) {
    Verdict verdict = report.verdict();
    return new Advice(
        headline(report, verdict), next(report, verdict), command(report, verdict), caveat(report));
  }

  private static String headline(Assessment report, Verdict verdict) {
    long worst = report.jars.stream().filter(jar -> jar.verdict() == verdict).count();
    long users = report.jars.stream().filter(jar -> jar.verdict() != Verdict.NO_UNSAFE).count();
    return switch (verdict) {
      case NEEDS_DEFAULT_MODE ->
          "Not ready for deny: " + jars(worst, "need") + " the agent's default mode.";
      case UNKNOWN -> "No verdict: " + jars(worst, "hold") + " classes that could not be read.";
      case READY_WITH_FLAGS ->
          "Ready for deny with fastfields and "
              + Words.count(report.flags().size(), "flag")
              + ": "
              + jars(users, "use")
              + " Unsafe.";
      case READY -> "Ready for deny with fastfields: " + jars(users, "use") + " Unsafe.";
      case NO_UNSAFE -> "Ready for deny: no call that it refuses was found.";
    };
  }

  private static String jars(long number, String verb) {
    return Words.count(number, "jar") + " " + verb + (number == 1 ? "s" : "");
  }

  private static String next(Assessment report, Verdict verdict) {
    Run run = report.run;
    return switch (verdict) {
      case NEEDS_DEFAULT_MODE -> {
        if (run == null) {
          yield "Run with the agent, whose default mode lets what is in the way through, even"
              + " under deny. Its report shows how much of that your program reaches:";
        }
        yield (run.strict() ? "Drop strict=true: the default mode" : "Keep the default mode, which")
            + " lets what is in the way through, even under deny. Add strict=true once you have"
            + " applied the remedies:";
      }
      case UNKNOWN -> "Mend or replace those classes. Until then, use the agent's default mode:";
      case READY_WITH_FLAGS, READY -> {
        if (run == null) {
          yield "Run your tests on supported API alone, on JDK 23 or later:";
        }
        yield run.strict() && run.unsafeMemoryAccess().equals("deny")
            ? "Keep deny on, with these flags:"
            : "Turn on deny (JDK 23 or later):";
      }
      case NO_UNSAFE -> "Turn on deny (JDK 23 or later):";
    };
  }

  private static String command(Assessment report, Verdict verdict) {

    List<String> words = new ArrayList<>(List.of("java"));
    switch (verdict) {
      case NEEDS_DEFAULT_MODE, UNKNOWN ->
          words.add(report.run == null ? AGENT + "=report=fastfields.html" : AGENT);
      case READY_WITH_FLAGS, READY -> words.addAll(List.of(AGENT + "=strict=true", DENY));
      case NO_UNSAFE -> words.add(DENY);
    }
    // The agent opens packages itself, so it needs no other flag.
    if (report.flags().contains(Assessment.NATIVE_ACCESS)) {
      words.add(Assessment.NATIVE_ACCESS);
    }
    return String.join(" ", words) + " ...";
  }

  private static @Nullable String caveat(Assessment report) {
    Run run = report.run;
    if (run == null) {
      return report.flags().isEmpty()
          ? null
          : "Rewritten jars run without the agent, given the flags in fastfields.args.";
    }
    if (report.sites.stream().anyMatch(AssessedSite::awaitsLaterJdk)) {
      return "This JDK allows Unsafe, so no site was linked. Confirm on JDK 23 or later.";
    }
    if (!run.safetyNet()) {
      return "This covers what ran. Without the safety net, calls by reflection go unseen.";
    }
    return run.unwatched().isEmpty()
        ? "This covers the classes and paths that this run used."
        : "This covers what ran. The safety net stopped watching its busiest methods.";
  }
}
