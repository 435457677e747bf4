package io.github.fastfields.runtime.memory;

import io.github.fastfields.runtime.backend.Backends;
import io.github.fastfields.runtime.backend.LastResorts;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Allocates and frees native memory with Unsafe's rules for sizes and failures.
 *
 * <p>The JVM's allocator is C's, so blocks can pass between the two, unless the JVM tracks native
 * memory. Then its blocks have a header, and freeing one on the wrong side aborts the process.
 */
public final class Allocator {
  private static volatile @Nullable Allocator instance;

  private final int addressSize = Backends.CURRENT.addressSize();

  /** Why every allocation takes the last resort, if they do. */
  private final @Nullable Cause obstacle;

  /** The live blocks from here, where they must be told from the JVM's. */
  private final @Nullable Set<Long> ownBlocks;

  private Allocator() {
    List<String> arguments = Backends.CURRENT.jvmArguments();
    boolean tracked = arguments != null && turnOnTracking(arguments);
    if (ForeignMemory.segment() == null) {
      obstacle = Cause.NATIVE_ACCESS_NOT_ENABLED;
    } else if ((tracked || arguments == null)
        && LastResorts.areOpenToAll(Cause.NATIVE_MEMORY_TRACKING)) {
      obstacle = Cause.NATIVE_MEMORY_TRACKING;
    } else {
      obstacle = ForeignMemory.api().canAllocate() ? null : Cause.NO_NATIVE_LINKER;
    }
    ownBlocks = tracked && obstacle == null ? ConcurrentHashMap.newKeySet() : null;
  }

  public static Allocator get() {
    Allocator known = instance;
    if (known != null) {
      return known;
    }
    Headroom.require();
    return keepFirst(new Allocator());
  }

  private static synchronized Allocator keepFirst(Allocator made) {
    Allocator first = Objects.requireNonNullElse(instance, made);
    instance = first;
    return first;
  }

  static boolean turnOnTracking(List<String> jvmArguments) {
    boolean on = false;
    for (String argument : jvmArguments) {
      if (argument.startsWith("-XX:NativeMemoryTracking=")) {
        on = !argument.endsWith("=off");
      }
    }
    return on;
  }

  /**
   * Why this block, or a new one if the address is 0, is the JVM's to handle; null if it is not.
   */
  public @Nullable Cause obstacleAt(long address) {
    return ownBlocks != null && address != 0 && !ownBlocks.contains(address)
        ? Cause.NATIVE_MEMORY_TRACKING
        : obstacle;
  }

  /** Allocates when the address is 0, and frees when the size is. */
  public long reallocate(long address, long bytes) {
    long aligned = (bytes + addressSize - 1) & -addressSize;
    if (bytes < 0 || aligned < 0 || (addressSize == 4 && aligned >>> Integer.SIZE != 0)) {
      throw new IllegalArgumentException();
    }
    // First, since another thread may be given this address as soon as it is free.
    if (ownBlocks != null) {
      ownBlocks.remove(address);
    }
    if (aligned == 0) {
      ForeignMemory.api().free(address);
      return 0;
    }
    long block = ForeignMemory.api().reallocate(address, aligned);
    if (ownBlocks != null) {
      ownBlocks.add(block == 0 ? address : block);
    }
    if (block == 0) {
      throw new OutOfMemoryError("Unable to allocate " + aligned + " bytes");
    }
    return block;
  }
}
