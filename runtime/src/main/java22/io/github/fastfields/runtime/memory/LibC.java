package io.github.fastfields.runtime.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;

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

  private static final MethodHandle REALLOC =
      function("realloc", FunctionDescriptor.of(WORD, WORD, WORD), long.class, long.class);
  private static final MethodHandle FREE =
      function("free", FunctionDescriptor.ofVoid(WORD), void.class);

  private LibC() {}

  public static long reallocate(long address, long bytes) {
    try {
      return (long) REALLOC.invokeExact(address, bytes) & ADDRESS_BITS;
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  public static void free(long address) {
    try {
      FREE.invokeExact(address);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  private static MethodHandle function(
      String name, FunctionDescriptor descriptor, Class<?> result, Class<?>... afterAddress) {
    return MethodHandles.explicitCastArguments(
        LINKER.downcallHandle(addressOf(name), descriptor),
        MethodType.methodType(result, long.class, afterAddress));
  }

  /** The default look-up sees libc's own functions, even where LD_PRELOAD has replaced them. */
  private static MemorySegment addressOf(String name) {
    Optional<MemorySegment> dlsym = LINKER.defaultLookup().find("dlsym");
    if (System.getProperty("os.name").equals("Linux") && dlsym.isPresent()) {
      MethodHandle search =
          LINKER.downcallHandle(dlsym.get(), FunctionDescriptor.of(ADDRESS, ADDRESS, ADDRESS));
      try (Arena arena = Arena.ofConfined()) {
        // A null library is RTLD_DEFAULT: the order in which the JVM's own calls are bound.
        return (MemorySegment) search.invokeExact(MemorySegment.NULL, arena.allocateFrom(name));
      } catch (Throwable thrown) {
        throw unchecked(thrown);
      }
    }
    return LINKER.defaultLookup().find(name).orElseThrow();
  }

  private static Error unchecked(Throwable thrown) {
    return thrown instanceof Error error ? error : new LinkageError("a C call failed", thrown);
  }
}
