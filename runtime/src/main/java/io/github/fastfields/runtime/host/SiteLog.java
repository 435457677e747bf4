package io.github.fastfields.runtime.host;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What one linked site met. It holds only text and numbers, so it keeps no class loaded. */
public final class SiteLog {
  /** Bounds the memory of a site that meets generated classes without end. */
  private static final int SUBJECT_LIMIT = 1000;

  private static final String OTHERS = "(others)";

  /**
   * The uses of the last resort for one cause and subject.
   *
   * @param text what exactly stood in the way the first time
   * @param calledFrom who called the site's method that time
   */
  public record Tally(
      Cause cause,
      String subject,
      Fate fate,
      String text,
      @Nullable String calledFrom,
      LongAdder count) {}

  /** What became of a last resort. */
  public enum Fate {
    ON_INTERNAL_BACK_END,
    ON_UNSAFE,
    REFUSED
  }

  private final SiteName name;
  private final String origin;
  private final Set<String> met = ConcurrentHashMap.newKeySet();
  private final Map<String, Tally> lastResorts = new ConcurrentHashMap<>();
  private volatile boolean overflowed;

  /** The origin is the jar or folder of the site's class. */
  public SiteLog(SiteName name, String origin) {
    this.name = name;
    this.origin = origin;
  }

  public void meet(String subject) {
    if (!met.contains(subject)) {
      met.add(met.size() < SUBJECT_LIMIT ? subject : OTHERS);
    }
  }

  public void overflow() {
    if (!overflowed) {
      overflowed = true;
    }
  }

  public @Nullable Tally tallyOf(Cause cause, String subject) {
    Tally tally = lastResorts.get(cause.name() + subject);
    return tally != null || lastResorts.size() < SUBJECT_LIMIT
        ? tally
        : lastResorts.get(cause.name() + OTHERS);
  }

  /** Starts counting, unless another thread has. Call it while the site is running. */
  public Tally addTally(Cause cause, String subject, Fate fate, String text) {
    String bounded = lastResorts.size() < SUBJECT_LIMIT ? subject : OTHERS;
    Tally first = new Tally(cause, bounded, fate, text, Callers.above(name), new LongAdder());
    Tally earlier = lastResorts.putIfAbsent(cause.name() + bounded, first);
    return earlier == null ? first : earlier;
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

  public Collection<Tally> lastResorts() {
    return lastResorts.values();
  }
}
