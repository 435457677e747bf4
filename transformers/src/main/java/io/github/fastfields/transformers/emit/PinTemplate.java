package io.github.fastfields.transformers.emit;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Member;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The run-time half of a pin that learns. {@link Pins} copies it into a companion, once for each
 * field.
 *
 * <p>The first handle that is safe to hold for good is pinned in a {@code static final} field.
 * Races need no lock: class initialisation picks one seed, and {@code expected} is only ever set to
 * the handle that was picked.
 */
@SuppressWarnings({"unchecked", "rawtypes", "ReferenceEquality"})
final class PinTemplate {
  /** After this many calls with other handles, the guard is turned off. */
  private static final int MISS_LIMIT = 1024;

  /** Looking into a handle is slow, so that few are tried. */
  private static final int MISSES_PER_REFUSAL = 32;

  /** A string until a handle is pinned, then that handle, and null once the guard is off. */
  static @Nullable Object expected;

  /** A handle that is safe to hold. */
  static volatile @Nullable Object seed;

  static int misses;

  private PinTemplate() {}

  /** Whether {@code handle} is the pinned one. {@code target} is what an updater is applied to. */
  static boolean isPinned(Object handle, Object target) {
    Object pinned = expected;
    if (pinned == null) {
      return false;
    }
    if (pinned == handle) {
      return true;
    }
    return miss(handle, target);
  }

  static boolean miss(Object handle, Object target) {
    if (handle != null && expected instanceof String) {
      try {
        if (handle == seed || mayHold(handle, target)) {
          seed = handle;
          Object pinned = pin();
          expected = pinned;
          return pinned == handle;
        }
      } catch (Throwable unknown) {
        // Whatever stops the check, the original call must still be made.
      }
      misses += MISSES_PER_REFUSAL;
    }
    if (++misses > MISS_LIMIT) {
      expected = null;
    }
    return false;
  }

  /** Notes a handle that is known from the bytecode to be safe to hold. */
  static void offer(Object handle) {
    if (handle != null && expected instanceof String) {
      seed = handle;
    }
  }

  /** Stands for a read of the constant, whose initialiser takes the seed. */
  static native Object pin();

  /** Stands for the check of the field's type, out of the four below. */
  static native boolean mayHold(Object handle, Object target);

  /** An updater refers only to superclasses of an object that it accepts, and to a field's type. */
  static boolean mayHoldUpdater(Object updater, Object target) {
    if (target == null
        || updater.getClass().getClassLoader() != null
        || !outlivesThis(target.getClass())) {
      return false;
    }
    // Each throws for an object that it does not accept.
    if (updater instanceof AtomicIntegerFieldUpdater ints) {
      ints.get(target);
    } else if (updater instanceof AtomicLongFieldUpdater longs) {
      longs.get(target);
    } else {
      ((AtomicReferenceFieldUpdater) updater).get(target);
    }
    return true;
  }

  /** Handles of instance fields and arrays refer to their types alone. Others hide more. */
  static boolean mayHoldVarHandle(Object handle, Object target) {
    String kind = handle.getClass().getName();
    return (kind.contains("$FieldInstance") || kind.contains("Array"))
        && allOutliveThis(((VarHandle) handle).accessModeType(VarHandle.AccessMode.GET));
  }

  /** A direct method handle refers to its member and its type. Others may have objects bound. */
  static boolean mayHoldMethodHandle(Object handle, Object target) {
    MethodHandle method = (MethodHandle) handle;
    return method.getClass().getName().contains("DirectMethodHandle")
        && allOutliveThis(method.type())
        && outlivesThis(MethodHandles.reflectAs(Member.class, method).getDeclaringClass());
  }

  static boolean mayHoldClass(Object type, Object target) {
    return outlivesThis((Class<?>) type);
  }

  static boolean allOutliveThis(MethodType type) {
    for (Class<?> parameter : type.parameterArray()) {
      if (!outlivesThis(parameter)) {
        return false;
      }
    }
    return outlivesThis(type.returnType());
  }

  /** Whether a class belongs to this class's loader or to one of its ancestors. */
  static boolean outlivesThis(Class<?> type) {
    ClassLoader other = type.getClassLoader();
    ClassLoader own = PinTemplate.class.getClassLoader();
    while (own != null && own != other) {
      own = own.getParent();
    }
    return own == other;
  }
}
