package io.github.fastfields.report.assess;

import io.github.fastfields.report.text.Shell;
import io.github.fastfields.report.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on a whole report, and what to do about it, in words.
 *
 * @param headline the answer for the agent, by default and with {@code strict=true}
 * @param otherWays a sentence for each other way to run
 * @param command how to start the program for the next step
 * @param caveat what the verdict rests on
 */
public record Conclusion(
    String headline, List<String> otherWays, String next, String command, @Nullable String caveat) {

  static final String RUNS = "Runs with the agent, under deny too";

  private static final String AGENT = "-javaagent:fastfields.jar";
  private static final String DENY = "--sun-misc-unsafe-memory-access=deny";

  public static Conclusion on(Assessment report) {
    return report.run == null ? ScanConclusion.on(report) : RunConclusion.on(report, report.run);
  }

  /** A command under deny, with the agent and these of its options. */
  static String withAgent(Assessment report, String options) {
    List<String> words =
        new ArrayList<>(List.of("java", AGENT + (options.isEmpty() ? "" : "=" + options), DENY));
    // The agent opens packages itself, so it needs no other flag.
    if (report.flags().contains(Assessment.NATIVE_ACCESS)) {
      words.add(Assessment.NATIVE_ACCESS);
    }
    return Shell.command(words) + " ...";
  }

  static String withoutAgent() {
    return "java " + DENY + " ...";
  }

  static long count(Assessment report, Predicate<Jar> test) {
    return report.jars.stream().filter(test).count();
  }

  /** As in "1 jar is" and "2 jars are". */
  static String jars(long number, String singular, String plural) {
    return Words.count(number, "jar") + " " + (number == 1 ? singular : plural);
  }

  /** A sentence to append; empty if everything was read. */
  static String unread(Assessment report) {
    long unread = count(report, Jar::isPartlyUnread);
    return unread == 0 ? "" : " " + jars(unread, "was", "were") + " not fully read.";
  }
}
