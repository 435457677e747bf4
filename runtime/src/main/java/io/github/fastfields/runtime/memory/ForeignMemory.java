package io.github.fastfields.runtime.memory;

import io.github.fastfields.runtime.backend.LastResorts;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.link.RealUnsafe;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The way to the FFM API. Its constants are made at first use, and only where there is room. */
public final class ForeignMemory {
  // Both are racy on purpose: a stale value only checks for room again.
  private static boolean hasApi;
  private static boolean hasSegment;

  private static final class LoadedApi {
    static final Foreign INSTANCE = load();

    private static Foreign load() {
      try {
        Class<?> implementation = VersionedClasses.foreignApi();
        Foreign api = (Foreign) RealUnsafe.INSTANCE.allocateInstance(implementation);
        api.warmUp();
        return api;
      } catch (ReflectiveOperationException | IOException e) {
        throw new LinkageError("fastfields' runtime is incomplete; copy its jar again", e);
      }
    }
  }

  static final class AllMemory {
    /** Making it without native access would trade the warning about Unsafe for another. */
    static final @Nullable Object SEGMENT =
        api().isNativeAccessEnabled() || !LastResorts.areOpenToAll(Cause.NATIVE_ACCESS_NOT_ENABLED)
            ? api().allMemory()
            : null;

    private AllMemory() {}
  }

  private ForeignMemory() {}

  public static Foreign api() {
    if (!hasApi) {
      Headroom.require();
      hasApi = LoadedApi.INSTANCE != null;
    }
    return LoadedApi.INSTANCE;
  }

  /** A segment over the whole address space, or null where the last resort serves. */
  public static @Nullable Object segment() {
    return hasSegment ? AllMemory.SEGMENT : makeSegment();
  }

  private static @Nullable Object makeSegment() {
    api();
    Headroom.require();
    Object segment = AllMemory.SEGMENT;
    hasSegment = true;
    return segment;
  }
}
