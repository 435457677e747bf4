package io.github.fastfields.report.assess;

import static io.github.fastfields.report.assess.Conclusion.count;
import static io.github.fastfields.report.assess.Conclusion.jars;

import io.github.fastfields.report.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words the conclusion from class files alone, which cannot show what a linked site will meet. */
final class ScanConclusion {
  private ScanConclusion() {}

  static Conclusion on(Assessment report) {
    Standing worst = report.standing();
    if (worst.compareTo(Standing.UNTIL_REMOVAL) >= 0) {
      return new Conclusion(
          "Runs under deny without fastfields: no call that it refuses was found.",
          List.of(afterRemoval(report)),
          "Turn on deny (JDK 23 or later):",
          Conclusion.withoutAgent(),
          null);
    }
    List<String> ways = List.of("Without the agent: " + rewritten(report), afterRemoval(report));
    if (worst == Standing.PROVEN) {
      return new Conclusion(
          Conclusion.RUNS + ", and with strict=true.",
          ways,
          "Turn on deny (JDK 23 or later):",
          Conclusion.withAgent(report, "strict=true"),
          flags(report));
    }
    String headline =
        count(report, Jar::callsUnsafe) == 0
            ? "No verdict:" + Conclusion.unread(report)
            : Conclusion.RUNS + ". For strict=true, a run must decide." + Conclusion.unread(report);
    return new Conclusion(
        headline,
        ways,
        "Run your tests on JDK 23 or later; the report gives any permit= needed:",
        Conclusion.withAgent(report, "report=fastfields.html"),
        flags(report));
  }

  private static String rewritten(Assessment report) {
    Standing worst = report.standing();
    long alike = count(report, jar -> jar.standing() == worst);
    return switch (worst) {
      case IN_THE_WAY -> jars(alike, "is", "are") + " in the way of deny, even if rewritten.";
      case NOT_READ -> "no verdict until everything is read.";
      case UNDECIDED ->
          "rewrite the jars; for " + Words.number(alike) + ", only a run under deny can decide.";
      default -> "runs under deny once the jars are rewritten.";
    };
  }

  private static String afterRemoval(Assessment report) {
    long others = count(report, Jar::usesOtherDeprecatedMembers);
    if (report.standing() == Standing.NO_UNSAFE) {
      return "After the removal: runs too; no deprecated member was found.";
    }
    return "After the removal: runs with the agent."
        + (others == 0 ? "" : " " + jars(others, "uses", "use") + " other deprecated members.");
  }

  private static @Nullable String flags(Assessment report) {
    List<String> flags = report.flags();
    if (flags.isEmpty() || report.standing() == Standing.IN_THE_WAY) {
      return null;
    }
    String more = flags.size() == 1 ? "" : " and " + Words.count(flags.size() - 1, "more flag");
    return "Rewritten jars need " + flags.get(0) + more + ".";
  }
}
