package io.github.fastfields.transformers.emit;

import io.github.fastfields.transformers.spi.Companion;
import java.util.List;
import java.util.Map;

/**
 * Checks that there is room to do something for the first time. A class whose initialiser runs out
 * of stack or heap can never be used again, be it a companion or one of the JDK's.
 */
public final class RoomTemplate {
  /** More than making and linking a handle takes, and less than the smallest thread has. */
  private static final int FRAMES = 384;

  private static final long FREE_BYTES = 1 << 20;

  private RoomTemplate() {}

  /** Throws {@code StackOverflowError} if the stack is nearly full. */
  static void requireStack() {
    descend(FRAMES);
  }

  static int descend(int frames) {
    return frames == 0 ? 0 : 1 + descend(frames - 1);
  }

  /** It allocates nothing, since the JVM may be set to exit on an {@code OutOfMemoryError}. */
  static boolean hasHeap() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() > FREE_BYTES;
  }

  /** Gives a companion {@code void requireStack()} and {@code boolean hasHeap()}. */
  public static void addTo(Companion companion) {
    Template template = new Template(RoomTemplate.class);
    for (String method : List.of("requireStack", "descend", "hasHeap")) {
      template.copy(method, companion, Map.of());
    }
  }
}
