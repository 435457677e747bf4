package io.github.fastfields.report;

import java.util.ArrayList;
import java.util.List;

/**
 * The verdict on a whole report, and what to do about it, in words.
 *
 * @param command how to start the program for the next step
 * @param caveats what the verdict rests on
 */
record Advice(String headline, String next, String command, List<String> caveats) {
  private static final String AGENT = "-javaagent:fastfields.jar";
  private static final String DENY = "--sun-misc-unsafe-memory-access=deny";

  static Advice on(Assessment report) {
    Verdict verdict = report.verdict();
    return new Advice(
        headline(report, verdict),
        next(report, verdict),
        command(report, verdict),
        caveats(report));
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
          yield "Run with the agent's default mode, which serves these too. Its report shows which"
              + " of them your program reaches:";
        }
        yield run.strict()
            ? "Drop strict=true until these are gone; the default mode serves them:"
            : "Keep the agent's default mode, and add strict=true once these are gone:";
      }
      case UNKNOWN -> "Mend or replace those classes. Until then, use the agent's default mode:";
      case READY_WITH_FLAGS, READY -> {
        if (run == null) {
          yield "Confirm it by running your tests on supported API alone (JDK 23 or later):";
        }
        yield run.strict() && run.unsafeMemoryAccess().equals("deny")
            ? "Keep running like this:"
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

  private static List<String> caveats(Assessment report) {
    List<String> caveats = new ArrayList<>();
    Run run = report.run;
    if (run == null) {
      long opens = report.flags().stream().filter(f -> !f.equals(Assessment.NATIVE_ACCESS)).count();
      if (opens > 0) {
        caveats.add("Without the agent, rewritten jars need the flags in fastfields.args.");
      }
    } else if (report.sites.stream().anyMatch(AssessedSite::awaitsLaterJdk)) {
      caveats.add("This JDK allows Unsafe, so no site was linked. Confirm on JDK 23 or later.");
    } else if (!run.unwatched().isEmpty()) {
      caveats.add("The safety net stopped noting callers of its busiest methods.");
    } else {
      caveats.add("This covers the classes and paths that this run used.");
    }
    return caveats;
  }
}
