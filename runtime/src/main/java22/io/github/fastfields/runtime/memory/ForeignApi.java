package io.github.fastfields.runtime.memory;

import static java.lang.foreign.ValueLayout.ADDRESS_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.fastfields.runtime.abi.ValueType;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The foreign function and memory API, on JDK 22 and later. */
final class ForeignApi implements Foreign {
  /** Fills up to this size are copies of a pattern. JDK 25 has a Java loop for those under 32. */
  private static final int SHORT_FILL = 256;

  /** That many bytes of each value, made at first use. Final fields publish a segment safely. */
  private static final @Nullable MemorySegment[] PATTERNS = new MemorySegment[256];

  /** Runs each kind of call once, so that the JDK's classes behind them are initialised now. */
  ForeignApi() {
    byte[] bytes = new byte[SHORT_FILL + 1];
    MemorySegment segment = MemorySegment.ofArray(bytes);
    MemorySegment.copy(bytes, 0, segment, JAVA_BYTE, 0, 1);
    fill(bytes, 0, 1, (byte) 0);
    fill(bytes, 0, bytes.length, (byte) 0);
  }

  @Override
  public boolean canAllocate() {
    try {
      Linker.nativeLinker();
    } catch (UnsupportedOperationException none) {
      return false;
    }
    LibC.free(LibC.reallocate(0, 1));
    return true;
  }

  @Override
  public @Nullable Object allMemory() {
    return AllMemory.SEGMENT;
  }

  @Override
  public VarHandle handleOf(ValueType type, boolean aligned) {
    ValueLayout layout =
        switch (type) {
          case BYTE -> JAVA_BYTE;
          case SHORT -> ValueLayout.JAVA_SHORT;
          case CHAR -> ValueLayout.JAVA_CHAR;
          case INT -> ValueLayout.JAVA_INT;
          case LONG -> ValueLayout.JAVA_LONG;
          case FLOAT -> ValueLayout.JAVA_FLOAT;
          case DOUBLE -> ValueLayout.JAVA_DOUBLE;
          case BOOLEAN, REFERENCE -> throw new IllegalArgumentException("no layout for " + type);
        };
    return (aligned ? layout : layout.withByteAlignment(1)).varHandle();
  }

  @Override
  public void copy(
      @Nullable Object source, long from, @Nullable Object target, long to, long bytes) {
    // The usual three come apart from the rest, so that they allocate no segments.
    if (source instanceof byte[] array && target instanceof byte[] other) {
      MemorySegment.copy(
          array, (int) from, MemorySegment.ofArray(other), JAVA_BYTE, to, (int) bytes);
    } else if (source instanceof byte[] array && target == null) {
      MemorySegment.copy(array, (int) from, memory(), JAVA_BYTE, to, (int) bytes);
    } else if (source == null && target instanceof byte[] array) {
      MemorySegment.copy(memory(), JAVA_BYTE, from, array, (int) to, (int) bytes);
    } else {
      copySegments(segmentOf(source), from, segmentOf(target), to, bytes);
    }
  }

  /**
   * With layouts, a copy of any size is the JVM's own, as on Unsafe. The overload without them has
   * a Java loop for short ranges, which JDK 25.0.3's C2 can miscompile so that words are lost.
   */
  private static void copySegments(
      MemorySegment source, long from, MemorySegment target, long to, long bytes) {
    MemorySegment.copy(source, JAVA_BYTE, from, target, JAVA_BYTE, to, bytes);
  }

  @Override
  public void fill(@Nullable Object base, long from, long bytes, byte value) {
    if (bytes <= SHORT_FILL) {
      copySegments(patternOf(value), 0, segmentOf(base), from, bytes);
    } else {
      segmentOf(base).asSlice(from, bytes).fill(value);
    }
  }

  /** Of longs, so that the target's alignment alone decides how wide the atomic units are. */
  private static MemorySegment patternOf(byte value) {
    int unsigned = Byte.toUnsignedInt(value);
    MemorySegment pattern = PATTERNS[unsigned];
    if (pattern == null) {
      long[] words = new long[SHORT_FILL / Long.BYTES];
      Arrays.fill(words, unsigned * 0x0101010101010101L);
      pattern = MemorySegment.ofArray(words);
      PATTERNS[unsigned] = pattern;
    }
    return pattern;
  }

  @Override
  public long getAddress(long address) {
    return memory().get(ADDRESS_UNALIGNED, address).address();
  }

  @Override
  public void putAddress(long address, long value) {
    memory().set(ADDRESS_UNALIGNED, address, MemorySegment.ofAddress(value));
  }

  @Override
  public long reallocate(long address, long bytes) {
    return LibC.reallocate(address, bytes);
  }

  @Override
  public void free(long address) {
    LibC.free(address);
  }

  private static MemorySegment memory() {
    return Objects.requireNonNull(AllMemory.SEGMENT);
  }

  private static MemorySegment segmentOf(@Nullable Object base) {
    if (base == null) {
      return memory();
    } else if (base instanceof byte[] array) {
      return MemorySegment.ofArray(array);
    } else if (base instanceof char[] array) {
      return MemorySegment.ofArray(array);
    } else if (base instanceof short[] array) {
      return MemorySegment.ofArray(array);
    } else if (base instanceof int[] array) {
      return MemorySegment.ofArray(array);
    } else if (base instanceof long[] array) {
      return MemorySegment.ofArray(array);
    } else if (base instanceof float[] array) {
      return MemorySegment.ofArray(array);
    }
    return MemorySegment.ofArray((double[]) base);
  }
}
