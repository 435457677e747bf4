package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.codegen.SlowPath;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Runs a site's new code at arm's length for a while, and then installs it. Callers that are
 * already hot are compiled again as soon as their site changes. Code that had not yet run would
 * have no profile, and C2 would take all of its branches and calls for cold ones, for good.
 */
final class Probation extends SlowPath {
  /** Enough for C1 to compile the code, and for its profile to count as mature. */
  private static final int CALLS = 30_000;

  private final AccessSite site;
  private final MethodHandle code;

  /** Racy on purpose. */
  private int calls;

  Probation(AccessSite site, Operation operation, MethodHandle code) {
    super(operation, false);
    this.site = site;
    this.code = code;
  }

  MethodHandle asTarget() throws ReflectiveOperationException {
    return asTarget(MethodHandles.lookup());
  }

  @Override
  public long bits(Unsafe unsafe, @Nullable Object base, long offset, long first, long second) {
    count();
    try {
      return (long) code.invokeExact(unsafe, base, offset, first, second);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  @Override
  public @Nullable Object reference(
      Unsafe unsafe,
      @Nullable Object base,
      long offset,
      @Nullable Object first,
      @Nullable Object second) {
    count();
    try {
      return code.invokeExact(unsafe, base, offset, first, second);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  private void count() {
    if (++calls >= CALLS) {
      calls = 0;
      site.install(this, code);
    }
  }

  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return (RuntimeException) thrown;
  }
}
