package io.github.fastfields.runtime.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Holds the segment over the whole address space. Making it may warn, so it is made when needed.
 */
final class AllMemory {
  /** Null if the JDK denies native access. */
  static final @Nullable MemorySegment SEGMENT = create();

  private AllMemory() {}

  private static @Nullable MemorySegment create() {
    try {
      return MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
    } catch (IllegalCallerException denied) {
      return null;
    }
  }
}
