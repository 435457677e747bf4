package io.github.fastfields.runtime.memory;

import io.github.fastfields.runtime.abi.ValueType;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime needs of the foreign function and memory API, which Java 17 cannot name. A null
 * base means native memory; otherwise positions count bytes from a primitive array's first element.
 */
public interface Foreign {
  int FIRST_JDK = 22;

  /** The segment over the whole address space, or null if the JDK denies native access. */
  @Nullable Object allMemory();

  /** A handle whose coordinates are a segment and a position in it. */
  VarHandle handleOf(ValueType type, boolean aligned);

  void copy(@Nullable Object source, long from, @Nullable Object target, long to, long bytes);

  void fill(@Nullable Object base, long from, long bytes, byte value);

  long getAddress(long address);

  void putAddress(long address, long value);

  /** Whether this JVM can call C's allocator. The first call binds it. */
  boolean canAllocate();

  /** As C's {@code realloc}, which allocates when the address is 0. */
  long reallocate(long address, long bytes);

  void free(long address);
}
