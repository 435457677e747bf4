package io.github.fastfields.runtime.host;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * What one site met, for the report. It holds only text and numbers, so it keeps no class loaded.
 */
public class SiteLog {
  /** Bounds the memory of a site that meets generated classes without end. */
  private static final int SUBJECT_LIMIT = 1000;

  /** Bounds that of all sites together, to a few percent of the heap. */
  private static final AtomicInteger SUBJECTS_LEFT =
      new AtomicInteger((int) Math.min(Runtime.getRuntime().maxMemory() / 8192, 200_000));

  private static final String OTHERS = "(others)";

  /**
   * The one subject that is listed past the limits, since a report asks for a flag if it is met.
   */
  private static final String NATIVE_MEMORY = "native memory";

  /**
   * The accesses with one cause, subject and fate.
   *
   * @param text the cause in words, as it was the first time
   * @param calledFrom who called the site's method that time
   */
  public record Tally(
      Cause cause,
      String subject,
      Fate fate,
      String text,
      @Nullable String calledFrom,
      LongAdder count) {}

  /** What became of an access. */
  public enum Fate {
    ON_INTERNAL_BACK_END,
    ON_UNSAFE,
    REFUSED,
    /** It took no last resort, and is only worth telling. */
    NOTED
  }

  private final SiteName name;
  private final String origin;
  private final Set<String> met = ConcurrentHashMap.newKeySet(0);
  private final Map<String, Tally> tallies = new ConcurrentHashMap<>(0);
  private final LongAdder calls = new LongAdder();
  private volatile boolean overflowed;

  /** The origin is the jar or folder of the site's class. */
  public SiteLog(SiteName name, String origin) {
    this.name = name;
    this.origin = origin;
  }

  public void meet(String subject) {
    if (!met.contains(subject)) {
      met.add(listed(subject, met.size()));
    }
  }

  /** The site has met more than its code can hold; or a method of Unsafe is no longer watched. */
  public void overflow() {
    if (!overflowed) {
      overflowed = true;
    }
  }

  /** The counter of such accesses. Call it while the site is running: it samples the caller. */
  public LongAdder counterOf(Cause cause, String subject, Fate fate, String text) {
    String kind = cause.name() + fate.name();
    Tally tally = tallies.get(kind + subject);
    if (tally == null) {
      String listed = listed(subject, tallies.size());
      tally = tallies.get(kind + listed);
      if (tally == null) {
        Tally first = new Tally(cause, listed, fate, text, Callers.above(name), new LongAdder());
        tally = requireNonNullElse(tallies.putIfAbsent(kind + listed, first), first);
        if (cause == Cause.PROBABLE_BUG && fate != Fate.REFUSED) {
          beforeProbableBug();
        }
      }
    }
    return tally.count();
  }

  /** Runs before the first such access is made, which may crash the JVM. */
  protected void beforeProbableBug() {}

  private static String listed(String subject, int listedHere) {
    boolean fits =
        listedHere < SUBJECT_LIMIT
            && SUBJECTS_LEFT.get() > 0
            && SUBJECTS_LEFT.decrementAndGet() >= 0;
    return fits || listedHere == 0 || subject.equals(NATIVE_MEMORY) ? subject : OTHERS;
  }

  /** Counts the calls from a place that has no rewritten site. */
  public LongAdder calls() {
    return calls;
  }

  public String origin() {
    return origin;
  }

  public SiteName name() {
    return name;
  }

  public Set<String> met() {
    return met;
  }

  public boolean overflowed() {
    return overflowed;
  }

  public Collection<Tally> tallies() {
    return tallies.values();
  }
}
