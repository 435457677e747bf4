package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.codegen.Bodies;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.memory.Booleans;
import io.github.fastfields.runtime.memory.ShortCopy;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.Bulk;
import io.github.fastfields.runtime.place.NativePlace;
import io.github.fastfields.runtime.place.Place;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** A site that copies or fills a range of bytes. It never relinks. */
public final class RangeSite extends LinkedSite {
  private static final long FIRST_BYTE = ArrayPlace.FIRST_BYTE;

  /** The call that moves the bytes once the range has been checked; null on supported API. */
  private final @Nullable OriginalCall checked;

  // Which ends an earlier copy has had, so that the log knows them and they are no last resort.
  // Racy on purpose: a stale value only takes the longer way again.
  private boolean knowsNativeMemory;
  private boolean knowsBytes;

  RangeSite(Operation operation, SiteMessage site, Class<?> caller) {
    super(operation, site, caller);
    checked = environment.checkedCall(operation);
    if (operation.action() == Action.COPY) {
      ShortCopy.prepare();
    }
  }

  /** The usual copies, of byte arrays and native memory. It is small enough to inline. */
  public long copy(
      Unsafe unsafe,
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes) {
    require(unsafe);
    if (bytes <= 0 || !holds(source, from, bytes) || !holds(target, to, bytes)) {
      copyAnything(source, from, target, to, bytes);
    } else if (bytes >= ShortCopy.SHORTEST
        && bytes <= ShortCopy.LONGEST
        && source instanceof byte[] read
        && target instanceof byte[] written) {
      ShortCopy.copy(
          read, (int) (from - FIRST_BYTE), written, (int) (to - FIRST_BYTE), (int) bytes);
    } else {
      move(checked, source, from, target, to, bytes);
    }
    return 0;
  }

  private boolean holds(@Nullable Object base, long offset, long bytes) {
    return base instanceof byte[] array
        ? knowsBytes && offset >= FIRST_BYTE && offset - FIRST_BYTE <= array.length - bytes
        : base == null && knowsNativeMemory && NativePlace.contains(offset, bytes);
  }

  private void copyAnything(
      @Nullable Object source, long from, @Nullable Object target, long to, long bytes) {
    Place read = Bulk.check(source, from, bytes);
    Place written = Bulk.check(target, to, bytes);
    if (bytes == 0) {
      return;
    }
    meet(read.subject);
    meet(written.subject);
    Cause inSource = Bulk.obstacleAt(read, source, from, bytes);
    Cause inTarget = Bulk.obstacleAt(written, target, to, bytes);
    // A permit for what is wrong at one end says nothing of the other.
    OriginalCall call =
        inSource == null ? checked : gate.admit(inSource, read, source, from, bytes).call();
    if (inTarget == null && target instanceof boolean[] booleans) {
      byte[] staged = new byte[(int) bytes];
      move(call, source, from, staged, FIRST_BYTE, bytes);
      if (Booleans.store(staged, booleans, (int) (to - written.offset))) {
        return;
      }
      inTarget = Cause.ILL_TYPED;
    }
    if (inTarget != null && inTarget != inSource) {
      call = gate.admit(inTarget, written, target, to, bytes).call();
    } else if (inSource == null) {
      knowsNativeMemory |= source == null || target == null;
      knowsBytes |= source instanceof byte[] || target instanceof byte[];
    }
    move(call, source, from, target, to, bytes);
  }

  /** With a call of Unsafe, or without one on supported API. */
  private static void move(
      @Nullable OriginalCall call,
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes) {
    if (call != null) {
      Bodies.of(call).copy(source, from, target, to, bytes, call.receiver());
    } else {
      Bulk.copy(source, from - startOf(source), target, to - startOf(target), bytes);
    }
  }

  private static long startOf(@Nullable Object base) {
    return base == null ? 0 : base instanceof byte[] ? FIRST_BYTE : ArrayPlace.of(base).offset;
  }

  /** Fills. */
  @Override
  public long bits(Unsafe unsafe, @Nullable Object base, long from, long bytes, long value) {
    require(unsafe);
    Place place = Bulk.check(base, from, bytes);
    if (bytes == 0) {
      return 0;
    }
    meet(place.subject);
    Cause cause = Bulk.obstacleAt(place, base, from, bytes);
    if (cause == null && base instanceof boolean[] && !Booleans.allow(value, 1)) {
      cause = Cause.ILL_TYPED;
    }
    OriginalCall call =
        cause == null ? checked : gate.admit(cause, place, base, from, bytes).call();
    if (call != null) {
      return Bodies.of(call).bits(base, from, bytes, value, call.receiver());
    }
    Bulk.fill(base, from - place.offset, bytes, (byte) value);
    return 0;
  }
}
