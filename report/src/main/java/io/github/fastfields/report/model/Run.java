package io.github.fastfields.report.model;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What only a running program can tell, for one JVM or for several whose reports were merged.
 *
 * @param ids one for each JVM, so that merging counts none twice
 * @param unwatched the Unsafe methods that were called by reflection so often that the agent
 *     stopped noting their callers
 * @param permit the entries of {@code permit=} as they were given
 * @param unusedPermit those of them that permitted nothing
 */
public record Run(
    List<String> ids,
    int jvms,
    Setup setup,
    List<Link> links,
    List<Call> calls,
    List<String> unwatched,
    List<String> permit,
    List<String> unusedPermit,
    Folded folded) {

  private static final Comparator<Call> CALL_ORDER =
      Comparator.comparing((Call call) -> call.at().className())
          .thenComparingInt(call -> call.at().line())
          .thenComparing(Call::toString);

  /** Sorts, so that the order in which things were noted or merged shows in no report. */
  public Run {
    ids = ids.stream().sorted().toList();
    calls = calls.stream().sorted(CALL_ORDER).toList();
    unwatched = unwatched.stream().sorted().toList();
    permit = permit.stream().sorted().toList();
    unusedPermit = unusedPermit.stream().sorted().toList();
  }

  /**
   * How the JVM ran, which decides what the agent could see.
   *
   * @param jdk the JDK's version, or several joined by commas
   * @param unsafeMemoryAccess the JDK's own mode: allow, warn, debug or deny
   */
  public record Setup(String jdk, String unsafeMemoryAccess, Set<Trait> traits) {
    private static final Pattern RELEASE = Pattern.compile("(?:^|, )(\\d{1,4})");

    /** Whether one of the JVMs was too old to refuse Unsafe. */
    public boolean hasOldJdk() {
      return releases().anyMatch(release -> release < 23);
    }

    public int newestJdk() {
      return releases().max().orElse(0);
    }

    private IntStream releases() {
      return RELEASE.matcher(jdk).results().mapToInt(release -> Integer.parseInt(release.group(1)));
    }
  }

  /** Something that is true of a run or not. */
  public enum Trait {
    STRICT,
    /** Every site was rewritten, without which a site is not observed. */
    LINK,
    /** The agent let every call of Unsafe through. */
    SAFETY_NET,
    /** A call by reflection or by a handle would have been noted. */
    SEES_INDIRECT_CALLS,
    /** FFM could be used without a warning. */
    NATIVE_ACCESS,
    /** The user asked for {@code deny}, and the agent let the calls through all the same. */
    DENY_OVERRIDDEN,
    /** The report was written before the JVM had ended. */
    UNFINISHED;

    public static Set<Trait> allThat(Predicate<Trait> holds) {
      return Stream.of(values()).filter(holds).collect(toSet());
    }

    /** Whether one JVM is enough for it to hold of merged runs. The others need every JVM. */
    public boolean isWarning() {
      return this == DENY_OVERRIDDEN || this == UNFINISHED;
    }
  }

  /**
   * What one site of the {@code unsafe} rule met.
   *
   * @param index the site's index in its class
   * @param met fields as {@code pkg.Type.name}, array types as {@code byte[]}, and {@code native
   *     memory}
   * @param overflowed whether it met more kinds than its fast path can hold
   */
  public record Link(CodeLocation at, int index, List<String> met, boolean overflowed) {}

  /**
   * The classes that the agent did not list one by one, to bound its memory.
   *
   * @param patterns the names that stand for them in sites and calls, such as {@code a.Generated*}
   */
  public record Folded(List<String> patterns, long classes) {
    public Folded {
      patterns = patterns.stream().sorted().toList();
    }
  }

  public boolean has(Trait trait) {
    return setup.traits().contains(trait);
  }
}
