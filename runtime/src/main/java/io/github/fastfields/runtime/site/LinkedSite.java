package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.codegen.HotCode;
import io.github.fastfields.runtime.codegen.SlowPath;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.runtime.place.Place;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** One linked call of Unsafe. */
public abstract class LinkedSite extends SlowPath {
  private static final int FIRST_JDK_THAT_WARNS = 23;

  final @Nullable SiteLog log;
  final SiteName name;
  final LastResortGate gate;

  /** Racy on purpose: it only saves a look-up. */
  private String lastMet = "";

  LinkedSite(Operation operation, SiteName name, Class<?> caller) {
    super(operation);
    this.name = name;
    this.log = isShared() ? null : Host.current().logOf(name, caller);
    this.gate = new LastResortGate(operation, name, caller, log);
  }

  /** Where nothing warns, the original call is the best there is. */
  static boolean hasNothingToGain() {
    return Runtime.version().feature() < FIRST_JDK_THAT_WARNS;
  }

  public static CallSite link(Class<?> caller, String method, SiteMessage site) {
    Operation operation = Operation.find(method, site.descriptor());
    if (operation == null) {
      throw laterRelease(caller);
    }
    try {
      if (hasNothingToGain()) {
        return new ConstantCallSite(HotCode.original(operation));
      }
      Place.prepare();
      SiteName name = SiteName.of(site, method);
      return operation.action().isAccess()
          ? new AccessSite(operation, name, caller).callSite
          : new ConstantCallSite(new ServiceSite(operation, name, caller).slowPath());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields cannot link " + operation + " in " + site.owner(), e);
    }
  }

  static LinkageError laterRelease(Class<?> caller) {
    return new LinkageError(
        caller.getName() + " was rewritten by a later fastfields. Upgrade the runtime.");
  }

  /** Whether this site is inside a method of Unsafe, and serves the calls that have none. */
  final boolean isShared() {
    return name.index() == SiteMessage.SHARED;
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
