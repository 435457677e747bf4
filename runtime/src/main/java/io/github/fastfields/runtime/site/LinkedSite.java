package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.codegen.HotCode;
import io.github.fastfields.runtime.codegen.SlowPath;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.runtime.place.Place;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** One linked call of Unsafe. */
public abstract class LinkedSite extends SlowPath {
  private static final int FIRST_JDK_THAT_WARNS = 23;

  /** The code of the sites that have nothing to gain, which they share. */
  private static final Map<Operation, CallSite> ORIGINALS = new ConcurrentHashMap<>();

  final Environment environment = Environment.current();
  final @Nullable SiteLog log;
  final SiteName name;
  final LastResortGate gate;

  /** Racy on purpose: a thread that still sees it notes one more call. */
  private @Nullable CallerWatch watch;

  /** Racy on purpose: it only saves a look-up. */
  private String lastMet = "";

  LinkedSite(Operation operation, SiteMessage site, Class<?> caller) {
    super(operation, site.hasTypedBase());
    this.name = SiteName.of(site, operation.name());
    SiteLog own = environment.host.logOf(name, caller);
    this.log = isShared() ? null : own;
    if (isShared() && own != null && environment.host.notesCallers()) {
      this.watch = new CallerWatch(environment.host, own);
    }
    this.gate = new LastResortGate(operation, name, caller, log);
  }

  /** Where nothing warns and no agent watches, the original call is the best there is. */
  private static boolean hasNothingToGain() {
    return Runtime.version().feature() < FIRST_JDK_THAT_WARNS
        && !Environment.current().usesInternalUnsafe();
  }

  public static CallSite link(Class<?> caller, String method, SiteMessage site) {
    Operation operation = Operation.find(method, site.descriptor());
    if (operation == null) {
      throw laterRelease(caller);
    }
    try {
      if (hasNothingToGain()) {
        if (!ORIGINALS.containsKey(operation)) {
          ORIGINALS.put(
              operation, new ConstantCallSite(HotCode.original(OriginalCall.onUnsafe(operation))));
        }
        return Objects.requireNonNull(ORIGINALS.get(operation));
      }
      Place.prepare();
      Action action = operation.action();
      if (action.isAccess()) {
        return new AccessSite(operation, site, caller).callSite;
      }
      LinkedSite linked =
          action == Action.COPY || action == Action.FILL
              ? new RangeSite(operation, site, caller)
              : new ServiceSite(operation, site, caller);
      return new ConstantCallSite(linked.slowPath());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields cannot link " + operation + " in " + site.owner(), e);
    }
  }

  static LinkageError laterRelease(Class<?> caller) {
    return new LinkageError(
        caller.getName() + " was rewritten by a later fastfields. Upgrade the runtime.");
  }

  /** Whether this site is inside a method of Unsafe, for the calls that have none. */
  final boolean isShared() {
    return name.index() == SiteMessage.SHARED;
  }

  /** Every call on the slow path begins here. */
  @Override
  protected final void require(@Nullable Unsafe unsafe) {
    super.require(unsafe);
    CallerWatch watching = watch;
    if (watching != null && !watching.note(unsafe)) {
      watch = null;
    }
  }

  /** Whether calls must stay on the slow path, so that their callers are noted. */
  final boolean isWatched() {
    return watch != null;
  }

  final MethodHandle slowPath() throws ReflectiveOperationException {
    return asTarget(MethodHandles.lookup());
  }

  final void meet(String subject) {
    if (log != null && !subject.equals(lastMet)) {
      log.meet(subject);
      lastMet = subject;
    }
  }
}
