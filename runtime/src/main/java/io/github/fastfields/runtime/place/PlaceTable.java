package io.github.fastfields.runtime.place;

import org.jspecify.annotations.Nullable;

/** One class's places by offset. Reading takes no lock and boxes nothing. */
public final class PlaceTable {
  /** Open addressing, at most half full. A reader that misses a new place only adds it again. */
  private volatile @Nullable Place[] slots = new Place[4];

  private int size;

  public @Nullable Place get(long offset) {
    @Nullable Place[] current = slots;
    for (int slot = firstSlot(offset); ; slot++) {
      Place place = current[slot & (current.length - 1)];
      if (place == null || place.offset == offset) {
        return place;
      }
    }
  }

  /** Returns the place that is now at its offset. */
  public synchronized Place add(Place place) {
    Place earlier = get(place.offset);
    if (earlier != null) {
      return earlier;
    }
    if (++size * 2 > slots.length) {
      @Nullable Place[] larger = new Place[slots.length * 2];
      for (Place moved : slots) {
        if (moved != null) {
          put(larger, moved);
        }
      }
      slots = larger;
    }
    put(slots, place);
    return place;
  }

  private static void put(@Nullable Place[] into, Place place) {
    int slot = firstSlot(place.offset);
    while (into[slot & (into.length - 1)] != null) {
      slot++;
    }
    into[slot & (into.length - 1)] = place;
  }

  private static int firstSlot(long offset) {
    return (int) offset >>> 2;
  }
}
