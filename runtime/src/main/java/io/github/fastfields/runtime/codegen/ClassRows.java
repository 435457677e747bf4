package io.github.fastfields.runtime.codegen;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * An array for each class, found with fewer cache misses than in a ClassValue. Each class holds its
 * own row, which is made of JDK types only, and the index is weak, so no loader is kept alive.
 */
final class ClassRows extends ClassValue<AtomicReference<@Nullable Object[]>> {
  /** Where a row names its class. No field lies at offset 0. */
  private static final int KEY = 0;

  /** Open addressing, at most half full. A reader that misses a new row takes the slow path. */
  private @Nullable WeakReference<?>[] index = new WeakReference<?>[16];

  private int used;

  @Override
  protected AtomicReference<@Nullable Object[]> computeValue(Class<?> type) {
    return new AtomicReference<>(new Object[] {type});
  }

  /** The value in a class's row, or null. */
  @Nullable Object find(Class<?> type, long position) {
    @Nullable WeakReference<?>[] slots = index;
    for (int slot = System.identityHashCode(type); ; slot++) {
      WeakReference<?> entry = slots[slot & (slots.length - 1)];
      if (entry == null) {
        return null;
      }
      @Nullable Object[] row = (@Nullable Object[]) entry.get();
      if (row != null && row[KEY] == type) {
        return position > KEY && position < row.length ? row[(int) position] : null;
      }
    }
  }

  void put(Class<?> type, int position, Object value) {
    AtomicReference<@Nullable Object[]> holder = get(type);
    synchronized (this) {
      @Nullable Object[] row = Objects.requireNonNull(holder.get());
      if (position >= row.length) {
        row = Arrays.copyOf(row, position + 1 + position / 2);
        enter(row);
        holder.set(row);
      }
      row[position] = value;
    }
  }

  private void enter(@Nullable Object[] row) {
    if (++used * 2 > index.length) {
      rebuild();
    }
    index[slotFor(index, row)] = new WeakReference<>(row);
  }

  /** Also drops the classes that have been unloaded. */
  private void rebuild() {
    int live = 1;
    for (WeakReference<?> entry : index) {
      live += entry == null || entry.refersTo(null) ? 0 : 1;
    }
    @Nullable WeakReference<?>[] larger = new WeakReference<?>[Integer.highestOneBit(live) * 8];
    for (WeakReference<?> entry : index) {
      if (entry != null && entry.get() instanceof Object[] row) {
        larger[slotFor(larger, row)] = entry;
      }
    }
    used = live;
    index = larger;
  }

  /** That of the class's earlier row, or else a free one. */
  private static int slotFor(@Nullable WeakReference<?>[] slots, @Nullable Object[] row) {
    for (int slot = System.identityHashCode(row[KEY]); ; slot++) {
      WeakReference<?> entry = slots[slot & (slots.length - 1)];
      if (entry == null || (entry.get() instanceof Object[] other && other[KEY] == row[KEY])) {
        return slot & (slots.length - 1);
      }
    }
  }
}
