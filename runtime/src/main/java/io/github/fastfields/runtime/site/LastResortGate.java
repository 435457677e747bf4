package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.Backends;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.backend.LastResorts;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.host.Callers;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteLog.Fate;
import io.github.fastfields.runtime.host.SiteLog.Tally;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.runtime.place.Place;
import java.lang.StackWalker.StackFrame;
import java.net.URL;
import java.security.CodeSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Admits or refuses one site's last resorts, and counts them. */
final class LastResortGate {
  /**
   * The decision for one caller, cause and subject.
   *
   * @param forAnyCaller whether generated code may make the call without asking again
   */
  record Admission(
      Cause cause,
      String subject,
      OriginalCall call,
      @Nullable LongAdder counter,
      boolean forAnyCaller) {}

  private final Operation operation;
  private final SiteName site;
  private final Class<?> companion;
  private final @Nullable SiteLog log;

  /** By cause and calling class. Deciding may call the JDK, and look methods up. */
  private final Map<String, Optional<OriginalCall>> calls = new ConcurrentHashMap<>(0);

  private final Set<String> told = ConcurrentHashMap.newKeySet(0);

  /** Racy on purpose: most sites have one cause and subject, and then nothing is looked up. */
  private @Nullable Admission recent;

  LastResortGate(Operation operation, SiteName site, Class<?> companion, @Nullable SiteLog log) {
    this.operation = operation;
    this.site = site;
    this.companion = companion;
    this.log = log;
  }

  /**
   * Counts one access, and says how to make it.
   *
   * @param bytes how many it covers, or 0 for a reference, or -1 if it covers no range
   * @throws UnsupportedOperationException if it is refused
   */
  Admission admit(Cause cause, Place place, @Nullable Object base, long at, long bytes) {
    Admission decision = recent;
    if (decision == null || decision.cause != cause || !decision.subject.equals(place.subject)) {
      decision = decide(cause, place, base, at, bytes);
      recent = decision.forAnyCaller ? decision : null;
    }
    if (decision.counter != null) {
      decision.counter.increment();
    }
    return decision;
  }

  private Admission decide(Cause cause, Place place, @Nullable Object base, long at, long bytes) {
    if (calls.isEmpty()) {
      Headroom.require();
    }
    SiteName caller = site;
    Class<?> type = companion;
    SiteLog callersLog = log;
    boolean forAnyCaller = true;
    if (site.index() == SiteMessage.SHARED) {
      StackFrame frame = Callers.ofUnsafe();
      if (frame != null) {
        caller = Callers.nameOf(frame, operation.name());
        type = frame.getDeclaringClass();
      }
      callersLog = Host.current().logOf(caller, type);
      forAnyCaller = callersLog == null && Host.current().permits(cause, null);
    }
    OriginalCall call = callFor(cause, caller.className());
    String text = place.explain(cause, at, bytes);
    LongAdder counter = callersLog == null ? null : counterIn(callersLog, cause, place, call, text);
    if (call != null) {
      return new Admission(cause, place.subject, call, counter, forAnyCaller);
    }
    if (counter != null) {
      counter.increment();
    }
    String range = bytes < 0 ? "" : " (" + place.describe(base, at, bytes) + ")";
    throw refusal(caller, type, cause, place.subject + range, text, place.remedyFor(cause));
  }

  private @Nullable OriginalCall callFor(Cause cause, String className) {
    String key = cause.name() + className;
    Optional<OriginalCall> call = calls.get(key);
    if (call == null) {
      Headroom.require();
      // A shared site runs only once the JDK has refused.
      call =
          Optional.ofNullable(
              site.index() == SiteMessage.SHARED
                  ? LastResorts.permitted(operation, cause, className)
                  : LastResorts.callFor(operation, cause, className));
      calls.put(key, call);
    }
    return call.orElse(null);
  }

  private static LongAdder counterIn(
      SiteLog log, Cause cause, Place place, @Nullable OriginalCall call, String text) {
    Tally tally = log.tallyOf(cause, place.subject);
    if (tally == null) {
      Fate fate =
          call == null
              ? Fate.REFUSED
              : call.isInternal() ? Fate.ON_INTERNAL_BACK_END : Fate.ON_UNSAFE;
      tally = log.addTally(cause, place.subject, fate, text);
    }
    return tally.count();
  }

  private UnsupportedOperationException refusal(
      SiteName caller, Class<?> type, Cause cause, String access, String text, String remedy) {
    Host host = Host.current();
    boolean isMissing =
        Backends.CURRENT instanceof InternalBackend
            && Backends.CURRENT.internalCall(operation) == null;
    String message =
        String.join(
            " ",
            "Unsafe."
                + operation.name()
                + " on "
                + access
                + " in "
                + caller.place()
                + libraryOf(type),
            "has no supported equivalent, and this JDK refuses the original call.",
            "Cause (" + cause.code() + "): " + text,
            isMissing
                ? InternalBackend.lacking(operation.name()).getMessage()
                : host.waysOut(cause, caller.className()),
            "Remedy: " + remedy);
    if (told.add(cause.name() + caller.place())) {
      host.refused(message);
    }
    return new UnsupportedOperationException(message);
  }

  private static String libraryOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    return location == null ? "" : " of " + location.getPath();
  }
}
