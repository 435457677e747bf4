package io.github.fastfields.agent.net;

import io.github.fastfields.agent.host.Log;
import io.github.fastfields.agent.host.Origin;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.link.RealUnsafe;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Notes who calls Unsafe through the safety net. Finding a caller takes microseconds, so a method
 * that shows no new caller for long enough loses its hook, and runs at full speed again.
 */
public final class NetCalls implements ObjIntConsumer<Object> {
  /** Stands for the operation when the JDK is about to refuse a call, and there is no net. */
  public static final int REFUSED = -1;

  private static final String UNSAFE = "sun.misc.Unsafe";
  private static final int CALLS_WITHOUT_NEWS = 2000;

  /** A power of two above the number of operations, which are not loaded just to count them. */
  private static final int OPERATION_LIMIT = 128;

  /** Methods tend to get hot together, and each retransformation throws compiled code away. */
  private static final long BATCH_NANOS = 50_000_000;

  private static final Set<String> PLUMBING =
      Set.of("java.lang.invoke", "java.lang.reflect", "jdk.internal.reflect");

  private record Caller(Run.NetCall call, LongAdder count) {}

  private final SafetyNet net;
  private final Log log;
  private final AtomicIntegerArray quietCalls = new AtomicIntegerArray(OPERATION_LIMIT);
  private final Map<String, Caller> callers = new ConcurrentHashMap<>();
  private final AtomicBoolean unhooking = new AtomicBoolean();
  private final ThreadGroup threads = Thread.currentThread().getThreadGroup();

  public NetCalls(SafetyNet net, Log log) {
    this.net = net;
    this.log = log;
  }

  @Override
  public void accept(Object unsafe, int operation) {
    if (operation == REFUSED) {
      noteRefusal();
    } else if (!RealUnsafe.isOurs(unsafe) && quietCalls.get(operation) < CALLS_WITHOUT_NEWS) {
      if (note() != null) {
        quietCalls.set(operation, 0);
      } else if (quietCalls.incrementAndGet(operation) == CALLS_WITHOUT_NEWS) {
        unhookSoon(unsafe.getClass());
      }
    }
  }

  /** Libraries swallow the exceptions of their probes, and then only this line tells. */
  private void noteRefusal() {
    Run.NetCall call = note();
    if (call != null) {
      log.problem(
          "Unsafe.%s in %s.%s has no rewritten site, and this JDK refuses it. Cause: a call by"
                  .formatted(call.operation(), call.className(), call.method())
              + " reflection or method handle, or from a hidden or excluded class. Remedy: upgrade"
              + " that library, or run the fastfields agent without strict=true.");
    }
  }

  /** Counts the call of Unsafe that is on the stack, and returns it if its caller is new. */
  private Run.@Nullable NetCall note() {
    return StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES))
        .walk(frames -> noteCallerIn(frames.iterator()));
  }

  private Run.@Nullable NetCall noteCallerIn(Iterator<StackFrame> frames) {
    String operation = null;
    while (frames.hasNext()) {
      StackFrame frame = frames.next();
      if (frame.getClassName().equals(UNSAFE)) {
        operation = frame.getMethodName();
      } else if (operation != null
          && !PLUMBING.contains(frame.getDeclaringClass().getPackageName())) {
        // Every copy of the runtime asks once whether Unsafe answers.
        boolean isProbe = (frame.getClassName() + "$Verdict").endsWith(RealUnsafe.VERDICT_CLASS);
        return isProbe ? null : count(frame, operation);
      }
    }
    return null;
  }

  private Run.@Nullable NetCall count(StackFrame frame, String operation) {
    // A hidden class's name ends in its address, which differs from run to run.
    String className = frame.getClassName().split("/", -1)[0];
    int line = Math.max(frame.getLineNumber(), 0);
    String key = className + "." + frame.getMethodName() + ":" + line + " " + operation;
    Caller caller = callers.get(key);
    boolean isNew = caller == null;
    if (caller == null) {
      Class<?> type = frame.getDeclaringClass();
      String origin = Origin.of(type.getClassLoader(), type.getProtectionDomain()).name();
      Run.NetCall call =
          new Run.NetCall(origin, className, frame.getMethodName(), line, operation, 0);
      caller = callers.computeIfAbsent(key, unused -> new Caller(call, new LongAdder()));
    }
    caller.count().increment();
    return isNew ? caller.call() : null;
  }

  /** On a thread of its own, since the caller may hold any lock. */
  private void unhookSoon(Class<?> unsafe) {
    if (unhooking.compareAndSet(false, true)) {
      Runnable unhook =
          () -> {
            LockSupport.parkNanos(BATCH_NANOS);
            unhooking.set(false);
            net.retransform(unsafe);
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
    return Operation.all().stream()
        .filter(operation -> !isWatched(operation))
        .map(Operation::name)
        .distinct()
        .toList();
  }

  public List<Run.NetCall> noted() {
    List<Run.NetCall> calls = new ArrayList<>();
    for (Caller caller : callers.values()) {
      Run.NetCall at = caller.call();
      long count = caller.count().sum();
      calls.add(
          new Run.NetCall(
              at.origin(), at.className(), at.method(), at.line(), at.operation(), count));
    }
    return calls;
  }
}
