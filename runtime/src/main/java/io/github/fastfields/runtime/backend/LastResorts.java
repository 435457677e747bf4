package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Host;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who performs a last resort: the internal back end where that is permitted, or else the JDK. */
public final class LastResorts {
  private LastResorts() {}

  /**
   * The call to make, or null if the access is refused.
   *
   * @param className the caller; null for a call that every class may make
   */
  public static @Nullable OriginalCall callFor(
      Operation operation, Cause cause, @Nullable String className) {
    OriginalCall internal = permitted(operation, cause, className);
    return internal == null && UnsafeBackend.jdkPerforms(operation)
        ? OriginalCall.onUnsafe(operation)
        : internal;
  }

  /** The same, without asking the JDK. */
  public static @Nullable OriginalCall permitted(
      Operation operation, Cause cause, @Nullable String className) {
    return Host.current().permits(cause, className)
        ? Backends.CURRENT.internalCall(operation)
        : null;
  }

  /** Whether every class can take the last resort on native memory for this cause. */
  public static boolean areOpenToAll(Cause cause) {
    return callFor(Objects.requireNonNull(Operation.find("freeMemory", "(J)V")), cause, null)
        != null;
  }
}
