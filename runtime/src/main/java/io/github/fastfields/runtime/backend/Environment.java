package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.memory.Allocator;
import io.github.fastfields.runtime.memory.Foreign;
import io.github.fastfields.runtime.memory.VersionedClasses;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that one copy of the runtime knows of its surroundings: the agent and its policy, the back
 * end, and native memory. The agent makes its own, and a rewritten jar gets one at first use.
 */
public final class Environment {
  private static volatile @Nullable Environment current;

  public final Host host;
  public final Backend backend;

  /** Whether this copy of the runtime is the agent's own. */
  public final boolean hasAgent;

  /** The back end again, if the JDK's internal Unsafe is exported to the runtime. */
  public final @Nullable InternalBackend internal;

  // Made at first use. The first two are racy on purpose: making them again gives the same.
  private @Nullable Foreign foreign;
  private @Nullable Boolean hasNativeAccess;
  private volatile @Nullable Allocator allocator;

  private Environment(@Nullable Host agent) {
    host = agent == null ? new Host() : agent;
    hasAgent = agent != null;
    internal = InternalBackend.isExported() ? new InternalBackend() : null;
    backend = internal == null ? new UnsafeBackend() : internal;
  }

  /** The agent calls this once, after it has exported the internal Unsafe to the runtime. */
  public static void install(Host agent) {
    current = new Environment(agent);
  }

  public static Environment current() {
    Environment known = current;
    return known != null ? known : keepFirst(new Environment(null));
  }

  private static synchronized Environment keepFirst(Environment made) {
    Environment first = Objects.requireNonNullElse(current, made);
    current = first;
    return first;
  }

  /**
   * Whether an access that supported API could make is made on the internal Unsafe, which is
   * faster. The agent does so. Rewritten jars stay on supported API.
   */
  public boolean usesInternalUnsafe() {
    return hasAgent && internal != null;
  }

  /** The call that makes such an access, or null if supported API is to make it. */
  public @Nullable OriginalCall checkedCall(Operation operation) {
    if (!usesInternalUnsafe()) {
      return null;
    }
    OriginalCall call = backend.internalCall(operation);
    if (call == null) {
      throw InternalBackend.lacking(operation.name());
    }
    return call;
  }

  /**
   * The call that makes a last resort, or null if the policy or the JDK refuses it.
   *
   * @param className the caller; null for a call that every class may make
   */
  public @Nullable OriginalCall lastResort(
      Operation operation, Cause cause, @Nullable String className) {
    if (cause == Cause.FLAT_FIELD || !host.permits(cause, className)) {
      return null;
    }
    OriginalCall call = backend.internalCall(operation);
    // The agent's sun.misc.Unsafe would only pass the call back to the runtime.
    return call == null && !hasAgent && UnsafeBackend.jdkPerforms(operation)
        ? OriginalCall.onUnsafe(operation)
        : call;
  }

  private boolean hasLastResortFor(Cause cause) {
    Operation free = Objects.requireNonNull(Operation.find("freeMemory", "(J)V"));
    return lastResort(free, cause, null) != null;
  }

  public Foreign foreign() {
    Foreign known = foreign;
    if (known == null) {
      Headroom.require();
      known = VersionedClasses.foreignApi();
      foreign = known;
    }
    return known;
  }

  /**
   * Whether native memory is no last resort. Without {@code --enable-native-access} the FFM API
   * warns, so a rewritten jar then uses it only where it has no other way.
   */
  public boolean hasNativeAccess() {
    Boolean known = hasNativeAccess;
    if (known == null) {
      Headroom.require();
      known =
          usesInternalUnsafe()
              ? isNativeAccessEnabled()
              : (isNativeAccessEnabled() || !hasLastResortFor(Cause.NATIVE_ACCESS_NOT_ENABLED))
                  && foreign().allMemory() != null;
      hasNativeAccess = known;
    }
    return known;
  }

  private static boolean isNativeAccessEnabled() {
    try {
      // Before JDK 22 the API is a preview, and the flag is not for programs that do without it.
      return Runtime.version().feature() < Foreign.FIRST_JDK
          || (Boolean)
              PublicMethods.invoke(
                  Module.class.getMethod("isNativeAccessEnabled"), Environment.class.getModule());
    } catch (NoSuchMethodException e) {
      throw new LinkageError("this JDK has no Module.isNativeAccessEnabled", e);
    }
  }

  /** C's allocator, for rewritten jars that have native access. */
  public Allocator allocator() {
    Allocator known = allocator;
    if (known != null) {
      return known;
    }
    Headroom.require();
    List<String> arguments = JvmFlags.arguments();
    boolean tracked = arguments != null && JvmFlags.trackNativeMemory(arguments);
    boolean leftToJvm =
        (tracked || arguments == null) && hasLastResortFor(Cause.NATIVE_MEMORY_TRACKING);
    Allocator made = new Allocator(foreign(), backend.addressSize(), tracked, leftToJvm);
    synchronized (this) {
      known = Objects.requireNonNullElse(allocator, made);
      allocator = known;
      return known;
    }
  }
}
