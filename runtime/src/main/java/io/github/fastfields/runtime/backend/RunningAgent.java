package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.Requests;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Hands a rewritten jar's sites to a running agent, where this copy of the runtime would go wrong.
 * With the internal Unsafe it would bypass the agent's policy. And where the agent could not make
 * Unsafe tell offsets, the computed ones would clash with the agent's real ones.
 */
public final class RunningAgent {
  private RunningAgent() {}

  /** The agent's answer to {@code Linker.link}, or null if this copy is to give its own. */
  public static @Nullable Object link(
      Lookup caller, String name, @Nullable MethodType type, Object message) {
    Class<?> bridge = Class.forName(Object.class.getModule(), Requests.BRIDGE.replace('/', '.'));
    if (bridge == null || (!InternalBackend.isExported() && RealUnsafe.answers())) {
      return null;
    }
    try {
      Method link =
          bridge.getMethod("link", Lookup.class, String.class, MethodType.class, Object.class);
      return PublicMethods.invoke(link, null, caller, name, type, message);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("the running fastfields agent is incomplete; upgrade it", e);
    }
  }
}
