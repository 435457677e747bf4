package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.CallShape;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.codegen.HotCode;
import io.github.fastfields.runtime.codegen.ShapeCode;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.runtime.link.RealUnsafe;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * One linked call of Unsafe. It has a method for each CallShape, and uses that of its operation.
 */
public abstract class LinkedSite {
  /** Before JDK 23 nothing warns, so the original call is the best there is. */
  private static final boolean HAS_NOTHING_TO_GAIN = Runtime.version().feature() < 23;

  public final Operation operation;
  public final @Nullable SiteLog log;

  public final SiteName name;
  private @Nullable Set<Cause> causesTold;

  public LinkedSite(Operation operation, SiteName name) {
    this.operation = operation;
    this.name = name;
    this.log = Host.current().logOf(name);
  }

  /** Links a site, described by its method's descriptor and its class, method, line and index. */
  public static CallSite link(Class<?> caller, String method, String[] parts) {
    Operation operation = Operation.find(method, parts[0]);
    if (operation == null) {
      throw new LinkageError(
          caller.getName() + " was rewritten by a later fastfields. Upgrade the runtime.");
    }
    try {
      if (HAS_NOTHING_TO_GAIN) {
        return new ConstantCallSite(HotCode.original(operation));
      }
      SiteName name = nameIn(parts, method);
      return operation.action().isAccess()
          ? new AccessSite(operation, name, caller).callSite
          : new ConstantCallSite(new ServiceSite(operation, name).slowPath());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields cannot link " + operation + " in " + parts[1], e);
    }
  }

  public static SiteName nameIn(String[] parts, String operation) {
    int line = Integer.parseInt(parts[3]);
    int index = Integer.parseInt(parts[4]);
    return new SiteName(parts[1].replace('/', '.'), parts[2], line, index, operation);
  }

  public abstract long bits(
      Unsafe unsafe, @Nullable Object base, long offset, long first, long second);

  public abstract @Nullable Object reference(
      Unsafe unsafe,
      @Nullable Object base,
      long offset,
      @Nullable Object first,
      @Nullable Object second);

  public final MethodHandle slowPath() throws ReflectiveOperationException {
    CallShape shape = operation.shape();
    return MethodHandles.lookup().bind(this, ShapeCode.methodName(shape), ShapeCode.typeOf(shape));
  }

  /** Only code that holds an Unsafe may touch memory, as before it was rewritten. */
  public final void require(@Nullable Unsafe unsafe) {
    if (unsafe == null) {
      throw new NullPointerException(
          "Cannot invoke \"sun.misc.Unsafe." + operation.name() + "\" on null");
    }
  }

  public final void meet(String subject) {
    if (log != null) {
      log.meet(subject);
    }
  }

  public final @Nullable LongAdder counterOf(Cause cause, String subject) {
    return log == null ? null : log.counterOf(cause, subject, !RealUnsafe.answers());
  }

  /** Counts a use of the last resort, and throws if the JDK would refuse it. */
  public final void admitLastResort(Cause cause, String subject) {
    LongAdder counter = counterOf(cause, subject);
    if (counter != null) {
      counter.increment();
    }
    if (!RealUnsafe.answers()) {
      throw refusal(cause, subject);
    }
  }

  private UnsupportedOperationException refusal(Cause cause, String subject) {
    String message =
        String.join(
            " ",
            "Unsafe." + operation.name() + " on " + subject + " in " + name.place(),
            "has no supported equivalent, and this JDK refuses the original call. Cause:",
            cause.text(),
            "Remedy:",
            cause.remedy(),
            "Or run the fastfields agent without strict=true.");
    if (isFirstTime(cause)) {
      Host.current().refused(message);
    }
    return new UnsupportedOperationException(message);
  }

  private synchronized boolean isFirstTime(Cause cause) {
    if (causesTold == null) {
      causesTold = EnumSet.noneOf(Cause.class);
    }
    return causesTold.add(cause);
  }
}
