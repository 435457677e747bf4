package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.backend.RealUnsafe;
import io.github.fastfields.runtime.host.Callers;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.host.SiteLog;
import java.lang.StackWalker.StackFrame;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Notes for the report who calls one method of the patched Unsafe. Finding a caller takes
 * microseconds, so the watch ends once the method has shown no new caller for long enough.
 */
final class CallerWatch {
  private static final int CALLS_WITHOUT_NEWS = 2000;

  private final Host host;
  private final SiteLog methodsLog;

  /** Racy on purpose: a lost update only moves the end of the watch. */
  private int quietCalls;

  CallerWatch(Host host, SiteLog methodsLog) {
    this.host = host;
    this.methodsLog = methodsLog;
  }

  /** Notes the call that is on the stack, and says whether the watch goes on. */
  boolean note(@Nullable Unsafe receiver) {
    if (receiver == RealUnsafe.INSTANCE) {
      return true;
    }
    try {
      if (quietCalls == 0) {
        Headroom.require();
      }
      quietCalls = countCaller() ? 0 : quietCalls + 1;
    } catch (StackOverflowError | OutOfMemoryError full) {
      // The call itself may well have stack and heap space, and must not fail for a report.
    }
    if (quietCalls < CALLS_WITHOUT_NEWS) {
      return true;
    }
    methodsLog.overflow();
    return false;
  }

  /** Returns whether the caller is new. */
  private boolean countCaller() {
    StackFrame frame = Callers.isRuntimeCallingUnsafe() ? null : Callers.ofUnsafe();
    String operation = methodsLog.name().operation();
    SiteLog log =
        frame == null
            ? null
            : host.logOf(Callers.nameOf(frame, operation), frame.getDeclaringClass());
    if (log == null) {
      return false;
    }
    LongAdder calls = log.calls();
    boolean isNew = calls.sum() == 0;
    calls.increment();
    return isNew;
  }
}
