package io.github.fastfields.runtime.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.Optional;

/**
 * The allocator that Unsafe itself uses. An Arena would not do: a block may be allocated by
 * rewritten code and freed by code that is not, or the other way round.
 */
final class LibC {
  private static final Linker LINKER = Linker.nativeLinker();

  /** Pointers cross as numbers of their size, which allocates no segment. */
  private static final MemoryLayout WORD =
      Objects.requireNonNull(LINKER.canonicalLayouts().get("size_t"));

  /** A 32-bit address from 2 GB up comes back as a negative number. */
  private static final long ADDRESS_BITS = -1L >>> (Long.SIZE - Byte.SIZE * WORD.byteSize());

  /**
   * Calls any of the functions, since binding a shape takes tens of milliseconds. In C's calling
   * conventions, {@code free} does not notice the second argument, and its result is ignored.
   */
  private static final MethodHandle CALL =
      MethodHandles.explicitCastArguments(
          LINKER.downcallHandle(FunctionDescriptor.of(WORD, WORD, WORD)),
          MethodType.methodType(long.class, MemorySegment.class, long.class, long.class));

  private static final MemorySegment REALLOC = addressOf("realloc");
  private static final MemorySegment FREE = addressOf("free");

  private LibC() {}

  static long reallocate(long address, long bytes) {
    return call(REALLOC, address, bytes);
  }

  static void free(long address) {
    call(FREE, address, 0);
  }

  private static long call(MemorySegment function, long first, long second) {
    try {
      return (long) CALL.invokeExact(function, first, second) & ADDRESS_BITS;
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  /** The default look-up sees libc's own functions, even where LD_PRELOAD has replaced them. */
  private static MemorySegment addressOf(String name) {
    Optional<MemorySegment> dlsym = LINKER.defaultLookup().find("dlsym");
    if (System.getProperty("os.name").equals("Linux") && dlsym.isPresent()) {
      try (Arena arena = Arena.ofConfined()) {
        // A null library is RTLD_DEFAULT: the order in which the JVM's own calls are bound.
        return MemorySegment.ofAddress(call(dlsym.get(), 0, arena.allocateFrom(name).address()));
      }
    }
    return LINKER.defaultLookup().find(name).orElseThrow();
  }

  private static Error unchecked(Throwable thrown) {
    return thrown instanceof Error error ? error : new LinkageError("a C call failed", thrown);
  }
}
