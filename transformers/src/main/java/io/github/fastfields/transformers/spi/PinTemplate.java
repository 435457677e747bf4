package io.github.fastfields.transformers.spi;

import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The run-time half of a {@link Pin}. {@link Pins} copies it into a companion, once for each field,
 * and points its native methods at the variants that the pin needs.
 *
 * <p>It has no static initialiser, which could fail for good. Whatever goes wrong while a value is
 * pinned, the guard goes on answering false, and the site runs its original code.
 */
@SuppressWarnings({"unchecked", "rawtypes", "ReferenceEquality"})
final class PinTemplate {
  /** After this many calls with other values, the guard is turned off. */
  private static final int MISS_LIMIT = 1024;

  /** Looking into a value is slow, so that few are tried. */
  private static final int MISSES_PER_REFUSAL = 32;

  /** The key, once the constant is ready and until the guard is off. Otherwise null. */
  static @Nullable Object expected;

  /** What the initialiser of the constant takes. It is set once. */
  static volatile @Nullable Object seed;

  /** The value that the seed stands for, or a weak reference to it if the seed is a copy. */
  static @Nullable Object key;

  static int misses;

  private PinTemplate() {}

  /** Whether {@code value} is the pinned one. {@code target} is what an updater is applied to. */
  static boolean isPinned(Object value, Object target) {
    if (expected == value && value != null) {
      return true;
    }
    if (misses > MISS_LIMIT) {
      return false;
    }
    return miss(value, target);
  }

  static boolean isPinnedCopy(Object value, Object target) {
    Object original = expected;
    if (original != null && ((WeakReference) original).get() == value && value != null) {
      return true;
    }
    if (misses > MISS_LIMIT) {
      return false;
    }
    return miss(value, target);
  }

  static boolean miss(Object value, Object target) {
    int cost = 1;
    if (value != null && seed == null) {
      try {
        descend(GateTemplate.FRAMES);
        if (hasHeap()) {
          cost = MISSES_PER_REFUSAL;
          if (mayHold(value, target)) {
            pin(value);
            misses = 0;
            return false;
          }
        }
      } catch (Throwable ignored) {
        // The original call is made.
      }
    }
    misses += cost;
    if (misses > MISS_LIMIT) {
      expected = null;
    }
    return false;
  }

  /** Stands for one of the next two. */
  static native void pin(Object value);

  static void pinItself(Object value) {
    publish(value, value);
  }

  /** A VarHandle remembers the types of its inexact calls, so one that others use is not held. */
  static void pinCopy(Object value) {
    VarHandle handle = (VarHandle) value;
    VarHandle copy =
        handle.hasInvokeExactBehavior()
            ? handle.withInvokeBehavior().withInvokeExactBehavior()
            : handle.withInvokeExactBehavior().withInvokeBehavior();
    publish(copy, new WeakReference<>(value));
  }

  static void publish(Object constant, Object newKey) {
    Object winner = sow(constant, newKey);
    readConstant();
    expected = winner;
  }

  /** Returns the key of the first seed. Only this method takes the lock, and it calls nothing. */
  static synchronized @Nullable Object sow(Object constant, Object newKey) {
    if (seed == null) {
      key = newKey;
      seed = constant;
    }
    return key;
  }

  /** Stands for a read of the constant, whose initialiser takes the seed. */
  static native void readConstant();

  // These two stand for those of GateTemplate, which say why a first use checks the stack and heap.
  static native int descend(int frames);

  static native boolean hasHeap();

  /** Stands for one of the three below: whether holding a value keeps nothing else alive. */
  static native boolean mayHold(Object value, Object target);

  /** An updater refers only to superclasses of an object that it accepts, and to a field's type. */
  static boolean mayHoldUpdater(Object updater, Object target) {
    if (target == null
        || !updater.getClass().getName().startsWith("java.")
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
    if (kind.indexOf("$FieldInstance") < 0 && kind.indexOf("Array") < 0) {
      return false;
    }
    MethodType type = ((VarHandle) handle).accessModeType(VarHandle.AccessMode.GET);
    return outlivesThis(type.parameterType(0)) && outlivesThis(type.returnType());
  }

  static boolean mayHoldClass(Object type, Object target) {
    return outlivesThis((Class<?>) type);
  }

  /** Whether a class is of this class's loader or an ancestor, and cannot be unloaded before it. */
  static boolean outlivesThis(Class<?> type) {
    ClassLoader other = type.getClassLoader();
    ClassLoader own = PinTemplate.class.getClassLoader();
    while (own != null && own != other) {
      own = own.getParent();
    }
    // Only the name of a hidden class has a slash. That test also serves before Java 15.
    return own == other && type.getName().indexOf('/') < 0;
  }
}
