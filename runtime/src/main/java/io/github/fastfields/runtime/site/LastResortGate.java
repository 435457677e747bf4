package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.host.Callers;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.host.JdkModules;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteLog.Fate;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.FieldPlace;
import io.github.fastfields.runtime.place.Place;
import java.lang.StackWalker.StackFrame;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Admits or refuses one site's last resorts, and counts them. */
final class LastResortGate {
  /** A shared site finds this many callers on the stack before it rations that. */
  private static final int FREE_WALKS = 2000;

  /** A shared site may be called by generated classes without end. */
  private static final int REFUSALS_TOLD = 1000;

  /** A walk takes some microseconds, so this keeps their cost to about one percent. */
  private static final long NANOS_BETWEEN_WALKS = 1_000_000;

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

  private final Environment environment = Environment.current();
  private final Operation operation;
  private final SiteName site;
  private final Class<?> companion;
  private final @Nullable SiteLog log;

  /** For callers that the policy permits. Deciding may call the JDK, and look methods up. */
  private final Map<Cause, Optional<OriginalCall>> calls = new ConcurrentHashMap<>(0);

  private final Set<String> told = ConcurrentHashMap.newKeySet(0);

  // All racy on purpose. Most sites have one cause and subject, and then nothing is looked up.
  private @Nullable Admission recent;
  private int walks;
  private long lastWalk;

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

  /** Tells the report what it should know of an access that is no last resort. */
  void note(Place place, @Nullable Object base, long at) {
    Cause note = place.noteOn(operation, base);
    SiteLog callersLog = note == null || !isShared() ? log : logOf(Callers.ofUnsafe());
    if (note != null && callersLog != null) {
      callersLog
          .counterOf(note, place.subject, Fate.NOTED, place.explain(note, operation, at))
          .increment();
    }
  }

  private Admission decide(Cause cause, Place place, @Nullable Object base, long at, long bytes) {
    if (calls.isEmpty() && told.isEmpty()) {
      Headroom.require();
    }
    boolean isOpenToAll = environment.host.permits(cause, null);
    StackFrame frame = isShared() && (!isOpenToAll || mayWalk()) ? Callers.ofUnsafe() : null;
    SiteName caller = frame == null ? site : Callers.nameOf(frame, operation.name());
    Class<?> type = frame == null ? companion : frame.getDeclaringClass();
    if (isForCallerToMake(cause, place, type)) {
      OriginalCall call = Objects.requireNonNull(environment.checkedCall(operation));
      return new Admission(cause, place.subject, call, null, !isShared());
    }
    OriginalCall call = callFor(cause, caller.className());
    String text = place.explain(cause, operation, at);
    SiteLog callersLog = isShared() ? logOf(frame) : log;
    LongAdder counter =
        callersLog == null ? null : callersLog.counterOf(cause, place.subject, fateOf(call), text);
    if (call != null) {
      if (cause == Cause.ILL_TYPED
          && !isRead()
          && (place instanceof ArrayPlace || !environment.usesInternalUnsafe())) {
        IllTypedHeap.expectStore();
      }
      return new Admission(
          cause, place.subject, call, counter, !isShared() || (callersLog == null && isOpenToAll));
    }
    if (counter != null) {
      counter.increment();
    }
    String access = place.subject + (bytes < 0 ? "" : " (" + place.describe(base, at, bytes) + ")");
    String message =
        new RefusedAccess(operation, access, caller, type, cause)
            .message(text, place.remedyFor(cause));
    if (told.size() < REFUSALS_TOLD && told.add(cause.name() + caller.place())) {
      environment.host.refused(message);
    }
    throw new UnsupportedOperationException(message);
  }

  /** Routes are planned for unnamed modules, but the JDK may let a named one write final fields. */
  private boolean isForCallerToMake(Cause cause, Place place, Class<?> caller) {
    return cause == Cause.FINAL_FIELD_WRITE
        && environment.usesInternalUnsafe()
        && !operation.action().isAtomicUpdate()
        && caller.getModule().isNamed()
        && !JdkModules.contain(caller.getModule())
        && place instanceof FieldPlace field
        && field.mayBeWrittenBy(caller.getModule());
  }

  /** The walks never stop, so that a caller who comes late, and after a pause, is still seen. */
  private boolean mayWalk() {
    if (walks < FREE_WALKS) {
      walks++;
      return true;
    }
    long now = System.nanoTime();
    boolean isDue = lastWalk == 0 || now - lastWalk >= NANOS_BETWEEN_WALKS;
    lastWalk = isDue ? now : lastWalk;
    return isDue;
  }

  /** A call whose caller is unknown is logged as Unsafe's own, and a report then names no class. */
  private @Nullable SiteLog logOf(@Nullable StackFrame caller) {
    return caller == null
        ? environment.host.logOf(site, companion)
        : environment.host.logOf(
            Callers.nameOf(caller, operation.name()), caller.getDeclaringClass());
  }

  private boolean isShared() {
    return site.index() == SiteMessage.SHARED;
  }

  private boolean isRead() {
    return operation.action().isAccess() && !operation.action().writes();
  }

  private @Nullable OriginalCall callFor(Cause cause, String className) {
    if (!environment.host.permits(cause, className)) {
      return null;
    }
    Optional<OriginalCall> call = calls.get(cause);
    if (call == null) {
      Headroom.require();
      call = Optional.ofNullable(environment.lastResort(operation, cause, className));
      calls.put(cause, call);
    }
    return call.orElse(null);
  }

  private static Fate fateOf(@Nullable OriginalCall call) {
    return call == null
        ? Fate.REFUSED
        : call.isInternal() ? Fate.ON_INTERNAL_BACK_END : Fate.ON_UNSAFE;
  }
}
