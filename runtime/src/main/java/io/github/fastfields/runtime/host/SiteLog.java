package io.github.fastfields.runtime.host;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What one linked site met. It holds only text and numbers, so it keeps no class loaded. */
public final class SiteLog {
  /** Bounds the memory of a site that meets generated classes without end. */
  private static final int SUBJECT_LIMIT = 1000;

  private static final String OTHERS = "(others)";

  /** The uses of the original call for one cause and subject. */
  public record LastResort(Cause cause, String subject, boolean refused, LongAdder count) {}

  private final SiteName name;
  private final Set<String> met = ConcurrentHashMap.newKeySet();
  private final Map<String, LastResort> lastResorts = new ConcurrentHashMap<>();
  private volatile boolean overflowed;

  public SiteLog(SiteName name) {
    this.name = name;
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

  public LongAdder counterOf(Cause cause, String subject, boolean refused) {
    LastResort use = lastResorts.get(cause.name() + subject);
    if (use == null) {
      String bounded = lastResorts.size() < SUBJECT_LIMIT ? subject : OTHERS;
      LastResort first = new LastResort(cause, bounded, refused, new LongAdder());
      use = lastResorts.putIfAbsent(cause.name() + bounded, first);
      return (use == null ? first : use).count();
    }
    return use.count();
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

  public Collection<LastResort> lastResorts() {
    return lastResorts.values();
  }
}
