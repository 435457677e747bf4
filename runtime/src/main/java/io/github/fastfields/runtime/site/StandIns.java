package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.Place;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Stands in for the members of Unsafe that {@code deny} leaves alone, so that their uses outlast
 * them.
 */
public final class StandIns {
  private StandIns() {}

  public static CallSite link(Class<?> caller, String name, MethodType type) {
    UnrefusedMember member = UnrefusedMember.find(name);
    if (member != null && member.isConstant()) {
      return new ConstantCallSite(
          MethodHandles.constant(int.class, Environment.current().backend.valueOf(member)));
    }
    Place.prepare();
    try {
      return new ConstantCallSite(MethodHandles.lookup().findStatic(StandIns.class, name, type));
    } catch (ReflectiveOperationException e) {
      throw LinkedSite.laterRelease(caller);
    }
  }

  static int addressSize(Unsafe unsafe) {
    Objects.requireNonNull(unsafe);
    return Environment.current().backend.addressSize();
  }

  static int arrayIndexScale(Unsafe unsafe, Class<?> arrayClass) {
    Objects.requireNonNull(unsafe);
    return indexScaleOf(arrayClass);
  }

  static int indexScaleOf(Class<?> arrayClass) {
    try {
      return arrayClass.isArray()
          ? ArrayPlace.ofClass(arrayClass).scale
          : (Integer) Environment.current().backend.callUnrefused("arrayIndexScale", arrayClass);
    } catch (NoSuchMethodException removed) {
      throw new IllegalArgumentException(arrayClass + " is no array", removed);
    }
  }

  /** On a platform thread, LockSupport uses the same permit as Unsafe. */
  static void park(Unsafe unsafe, boolean isAbsolute, long time) {
    Objects.requireNonNull(unsafe);
    if (isAbsolute) {
      LockSupport.parkUntil(time);
    } else if (time == 0) {
      LockSupport.park();
    } else {
      // A negative time uses up the permit and returns, where LockSupport would leave it.
      LockSupport.parkNanos(Math.max(time, 1));
    }
  }

  static void unpark(Unsafe unsafe, @Nullable Object thread) {
    Objects.requireNonNull(unsafe);
    LockSupport.unpark((Thread) thread);
  }

  static void loadFence(Unsafe unsafe) {
    VarHandle.acquireFence();
  }

  static void storeFence(Unsafe unsafe) {
    VarHandle.releaseFence();
  }

  static void fullFence(Unsafe unsafe) {
    VarHandle.fullFence();
  }

  /**
   * Supported API has only the first of the three averages, and fewer than asked for are allowed.
   */
  static int getLoadAverage(Unsafe unsafe, double[] averages, int count) {
    Objects.requireNonNull(unsafe);
    if (count < 0 || count > 3 || count > averages.length) {
      throw new ArrayIndexOutOfBoundsException();
    }
    try {
      return (Integer)
          Environment.current().backend.callUnrefused("getLoadAverage", averages, count);
    } catch (NoSuchMethodException | UnsupportedOperationException removed) {
      return count == 0 ? 0 : lastMinute(averages);
    }
  }

  private static int lastMinute(double[] averages) {
    if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
      return -1;
    }
    averages[0] = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
    return averages[0] < 0 ? -1 : 1;
  }
}
