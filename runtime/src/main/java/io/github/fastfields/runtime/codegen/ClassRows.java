package io.github.fastfields.runtime.codegen;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * For each class, the accesses that are known to fit a field of its instances. All sites share it,
 * so the accesses to one object find the same row in the processor's cache. It holds classes and
 * handles weakly, and keeps no loader alive.
 *
 * <p>A ClassValue would do the same with more dependent loads. Readers take no lock: one that sees
 * a stale or half-made entry only misses.
 */
final class ClassRows {
  /** The bits of an entry that name the field's type. Each kind of access has one above them. */
  private static final int TYPE_BITS = 0x0F;

  private static final int READ = 0x10;
  private static final int STORE = 0x20;
  private static final int UPDATE = 0x40;

  private static final ReferenceQueue<Class<?>> UNLOADED = new ReferenceQueue<>();

  /** Stands where an unloaded class was, so that a search goes on past that slot. */
  private static final Row GONE = new Row(null, -1, 0, null);

  private static final class Row extends WeakReference<Class<?>> {
    /** By offset. */
    final byte[] entries;

    /** Two for each offset: one for reading, one for writing. */
    final @Nullable WeakReference<?>[] handles;

    final int slot;

    Row(@Nullable Class<?> type, int slot, int length, @Nullable Row shorter) {
      super(type, UNLOADED);
      this.slot = slot;
      entries = shorter == null ? new byte[length] : Arrays.copyOf(shorter.entries, length);
      handles =
          shorter == null
              ? new WeakReference<?>[2 * length]
              : Arrays.copyOf(shorter.handles, 2 * length);
    }
  }

  /**
   * Open addressing. Its size is fixed, so that the JIT knows its place and needs no bounds check.
   */
  private static final @Nullable Row[] INDEX = new Row[1 << 15];

  /** A class that finds no slot among so many stays on the slow path. */
  private static final int PROBES = 32;

  private ClassRows() {}

  /** What an entry has set if it admits an operation. */
  @SuppressWarnings("EnumOrdinal") // The table lives no longer than the JVM.
  static int bitsOf(Operation operation) {
    Action action = operation.action();
    return (operation.type().ordinal() + 1)
        | (action.isAtomicUpdate() ? UPDATE : action.writes() ? STORE : READ);
  }

  /** Called by generated code, as are {@link #handleAt} and {@link #takes}. */
  static boolean admits(Object base, long offset, int bits) {
    return rowAdmitting(base, offset, bits) != null;
  }

  /** What was put with an access that is admitted, or null. */
  static @Nullable Object handleAt(Object base, long offset, int bits) {
    Row row = rowAdmitting(base, offset, bits);
    return row == null ? null : handleIn(row, offset, bits);
  }

  /** Whether a store is admitted, and its value has the type that was put with it. */
  static boolean takes(Object base, long offset, int bits, @Nullable Object value) {
    Row row = rowAdmitting(base, offset, bits);
    return row != null
        && (value == null
            || (handleIn(row, offset, bits) instanceof Class<?> type && type.isInstance(value)));
  }

  private static @Nullable Object handleIn(Row row, long offset, int bits) {
    WeakReference<?> handle = row.handles[positionOf((int) offset, bits)];
    return handle == null ? null : handle.get();
  }

  /** It tries the first slot itself, since C1 inlines neither this method nor the search. */
  private static @Nullable Row rowAdmitting(Object base, long offset, int bits) {
    Class<?> type = base.getClass();
    Row row = INDEX[System.identityHashCode(type) & (INDEX.length - 1)];
    if (row == null || row.get() != type) {
      row = rowOf(type);
      if (row == null) {
        return null;
      }
    }
    byte[] entries = row.entries;
    int length = entries.length;
    int at = (int) offset;
    return at >= 0 && at < length && at == offset && (entries[at] & (TYPE_BITS | bits)) == bits
        ? row
        : null;
  }

  private static int positionOf(int offset, int bits) {
    return 2 * offset + ((bits & READ) == 0 ? 1 : 0);
  }

  private static @Nullable Row rowOf(Class<?> type) {
    int first = System.identityHashCode(type);
    for (int slot = first; ; ) {
      Row row = INDEX[slot & (INDEX.length - 1)];
      if (row == null || row.get() == type) {
        return row;
      } else if (++slot - first == PROBES) {
        return null;
      }
    }
  }

  /** Admits an access. Something that the class keeps alive must hold the handle too. */
  static synchronized void put(Class<?> type, int offset, int bits, Object handle) {
    while (UNLOADED.poll() instanceof Row dead) {
      if (INDEX[dead.slot] == dead) {
        INDEX[dead.slot] = GONE;
      }
    }
    Row row = rowOf(type);
    if (row == null || offset >= row.entries.length) {
      int slot = slotFor(type, row);
      if (slot < 0) {
        return;
      }
      row = new Row(type, slot, offset + 1 + offset / 2, row);
      INDEX[slot] = row;
    }
    row.handles[positionOf(offset, bits)] = new WeakReference<>(handle);
    row.entries[offset] |= (byte) bits;
  }

  /** That of the class's earlier row; or else a free one, or one of an unloaded class; or -1. */
  private static int slotFor(Class<?> type, @Nullable Row earlier) {
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = (System.identityHashCode(type) + probe) & (INDEX.length - 1);
      Row row = INDEX[slot];
      if (row == earlier || (earlier == null && row != null && row.refersTo(null))) {
        return slot;
      }
    }
    return -1;
  }
}
