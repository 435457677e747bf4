package io.github.fastfields.runtime.memory;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.link.RealUnsafe;
import io.github.fastfields.runtime.place.NativePlace;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** Allocates and frees native memory with Unsafe's rules for sizes and failures. */
public final class Allocator {
  /** Why every allocation takes the last resort, if they do. */
  public static final @Nullable Cause OBSTACLE = obstacle();

  private Allocator() {}

  private static @Nullable Cause obstacle() {
    if (NativePlace.MEMORY == null) {
      return Cause.NATIVE_ACCESS_NOT_ENABLED;
    }
    // While Unsafe refuses, no other code can allocate or free with it, so nothing can be mixed.
    return RealUnsafe.answers() && mayBeTracked() ? Cause.NATIVE_MEMORY_TRACKING : null;
  }

  private static boolean mayBeTracked() {
    try {
      HotSpotDiagnosticMXBean vm =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return !vm.getVMOption("NativeMemoryTracking").getValue().equals("off");
    } catch (LinkageError | RuntimeException cannotAsk) {
      return true;
    }
  }

  /** Allocates when the address is 0, and frees when the size is. */
  public static long reallocate(long address, long bytes) {
    long aligned = (bytes + Unsafe.ADDRESS_SIZE - 1) & -Unsafe.ADDRESS_SIZE;
    if (bytes < 0 || aligned < 0 || (Unsafe.ADDRESS_SIZE == 4 && aligned >>> Integer.SIZE != 0)) {
      throw new IllegalArgumentException();
    }
    if (aligned == 0) {
      Foreign.API.free(address);
      return 0;
    }
    long block = Foreign.API.reallocate(address, aligned);
    if (block == 0) {
      throw new OutOfMemoryError("Unable to allocate " + aligned + " bytes");
    }
    return block;
  }
}
