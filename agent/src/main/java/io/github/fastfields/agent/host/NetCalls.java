package io.github.fastfields.agent.host;

import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.RealUnsafe;
import io.github.fastfields.runtime.host.Callers;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.host.SiteLog;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;

/**
 * Notes who calls Unsafe through the safety net. Finding a caller takes microseconds, so a method
 * that shows no new caller for long enough loses its hook, and runs at full speed again.
 */
public final class NetCalls implements ObjIntConsumer<Object> {
  private static final int CALLS_WITHOUT_NEWS = 2000;

  /** A power of two above the number of operations, which are not loaded just to count them. */
  private static final int OPERATION_LIMIT = 128;

  /** Methods tend to get hot together, and each retransformation throws compiled code away. */
  private static final long BATCH_NANOS = 50_000_000;

  private final SafetyNet net;
  private final AtomicIntegerArray quietCalls = new AtomicIntegerArray(OPERATION_LIMIT);
  private final SiteLogs callers = new SiteLogs();
  private final AtomicBoolean unhooking = new AtomicBoolean();
  private final ThreadGroup threads = Thread.currentThread().getThreadGroup();

  NetCalls(SafetyNet net) {
    this.net = net;
  }

  @Override
  public void accept(Object unsafe, int operation) {
    if (RealUnsafe.isOurs(unsafe) || quietCalls.get(operation) >= CALLS_WITHOUT_NEWS) {
      return;
    }
    try {
      if (quietCalls.get(operation) == 0) {
        Headroom.require();
      }
      if (noteCaller(List.copyOf(Operation.all()).get(operation))) {
        quietCalls.set(operation, 0);
      } else if (quietCalls.incrementAndGet(operation) == CALLS_WITHOUT_NEWS) {
        unhookSoon(unsafe.getClass());
      }
    } catch (StackOverflowError | OutOfMemoryError full) {
      // The call itself may well have stack and heap space, and must not fail for the sake of a
      // report.
    }
  }

  /** Counts the call of Unsafe that is on the stack, and says whether its caller is new. */
  private boolean noteCaller(Operation operation) {
    StackFrame frame = Callers.isRuntimeCallingUnsafe() ? null : Callers.ofUnsafe();
    if (frame == null) {
      return false;
    }
    LongAdder calls =
        callers.of(Callers.nameOf(frame, operation.name()), frame.getDeclaringClass()).calls();
    boolean isNew = calls.sum() == 0;
    calls.increment();
    return isNew;
  }

  /** On a thread of its own, since the caller may hold any lock. */
  private void unhookSoon(Class<?> unsafe) {
    if (unhooking.compareAndSet(false, true)) {
      Runnable unhook =
          new Runnable() {
            @Override
            public void run() {
              LockSupport.parkNanos(BATCH_NANOS);
              unhooking.set(false);
              net.retransform(unsafe);
            }
          };
      Thread thread = new Thread(threads, unhook, "fastfields safety net", 0, false);
      thread.setContextClassLoader(null);
      thread.setDaemon(true);
      thread.start();
    }
  }

  public boolean isWatched(Operation operation) {
    return quietCalls.get(operation.index()) < CALLS_WITHOUT_NEWS;
  }

  public List<String> unwatched() {
    Set<String> names = new LinkedHashSet<>();
    for (Operation operation : Operation.all()) {
      if (!isWatched(operation)) {
        names.add(operation.name());
      }
    }
    return List.copyOf(names);
  }

  /** The names that stand for folded callers. */
  public List<String> patterns() {
    return callers.patterns();
  }

  public List<Call> noted() {
    Set<String> checked = new HashSet<>();
    for (Operation operation : Operation.all()) {
      if (net.serves(operation)) {
        checked.add(operation.name());
      }
    }
    List<Call> calls = new ArrayList<>();
    for (SiteLog caller : callers.all()) {
      CodeLocation at = SiteLogs.locationOf(caller);
      Call.End end = checked.contains(at.operation()) ? Call.End.CHECKED : Call.End.ON_UNSAFE;
      calls.add(new Call(at, Call.NO_SITE, null, "", end, null, caller.calls().sum(), 1));
    }
    return calls;
  }
}
