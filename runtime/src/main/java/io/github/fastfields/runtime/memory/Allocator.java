package io.github.fastfields.runtime.memory;

import io.github.fastfields.runtime.host.Cause;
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
  private final Foreign foreign;
  private final int addressSize;

  /** Why every allocation takes the last resort, if they do. */
  private final @Nullable Cause obstacle;

  /** The live blocks from here, where they must be told from the JVM's. */
  private final @Nullable Set<Long> ownBlocks;

  /**
   * Binds C's allocator, unless all blocks are left to the JVM's.
   *
   * @param tracked whether the JVM is known to track native memory
   */
  public Allocator(Foreign foreign, int addressSize, boolean tracked, boolean leftToJvm) {
    this.foreign = foreign;
    this.addressSize = addressSize;
    if (leftToJvm) {
      obstacle = Cause.NATIVE_MEMORY_TRACKING;
    } else {
      obstacle = foreign.canAllocate() ? null : Cause.NO_NATIVE_LINKER;
    }
    ownBlocks = tracked && obstacle == null ? ConcurrentHashMap.newKeySet() : null;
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
      foreign.free(address);
      return 0;
    }
    long block = foreign.reallocate(address, aligned);
    if (ownBlocks != null) {
      ownBlocks.add(block == 0 ? address : block);
    }
    if (block == 0) {
      throw new OutOfMemoryError("Unable to allocate " + aligned + " bytes");
    }
    return block;
  }
}
