package io.github.fastfields.runtime.testing;

import io.github.fastfields.runtime.Linker;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.RealUnsafe;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.atomic.AtomicInteger;

/** A new call site, linked and called as a rewritten class would. */
public record Site(CallSite callSite) {
  private static final AtomicInteger INDEXES = new AtomicInteger();

  /** The Unsafe method of this name that takes a base object, if there is a choice. */
  public static Operation operation(String name) {
    return Operation.all().stream()
        .filter(each -> each.name().equals(name) && !each.isNativeOnly())
        .findFirst()
        .orElseThrow();
  }

  public static Site of(String name) {
    return of(name, false);
  }

  public static Site of(String name, boolean hasTypedBase) {
    SiteMessage message =
        new SiteMessage(
            operation(name).descriptor(),
            "a/Caller",
            "call",
            1,
            INDEXES.getAndIncrement(),
            hasTypedBase);
    return new Site((CallSite) Linker.link(MethodHandles.lookup(), name, null, message.write()));
  }

  /** Asks for an offset as rewritten code does. */
  public static long offsetOf(Class<?> type, String field) throws Throwable {
    return of("objectFieldOffset").bits(type.getDeclaredField(field), 0, 0, 0);
  }

  public long bits(Object base, long offset, long first, long second) throws Throwable {
    return (long) callSite.getTarget().invoke(RealUnsafe.INSTANCE, base, offset, first, second);
  }

  public Object reference(Object base, long offset, Object first, Object second) throws Throwable {
    return callSite.getTarget().invoke(RealUnsafe.INSTANCE, base, offset, first, second);
  }
}
