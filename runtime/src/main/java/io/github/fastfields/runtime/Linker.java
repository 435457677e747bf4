package io.github.fastfields.runtime;

import io.github.fastfields.runtime.abi.FieldMessage;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.RealUnsafe;
import io.github.fastfields.runtime.backend.RunningAgent;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.reflect.ReflectiveSite;
import io.github.fastfields.runtime.site.DirectField;
import io.github.fastfields.runtime.site.LinkedSite;
import io.github.fastfields.runtime.site.RetiredRequests;
import io.github.fastfields.runtime.site.StandIns;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one entry point of rewritten code, which keeps working in every later release. Nothing else
 * in this jar is meant to be called from outside fastfields.
 */
public final class Linker {
  private Linker() {}

  /**
   * Answers a companion class.
   *
   * @param caller null for {@link Requests#HEADROOM}
   * @param name one of the {@link Requests}, or the name of the Unsafe method that a site calls
   * @param message a string, whose form depends on the name
   */
  public static Object link(
      MethodHandles.@Nullable Lookup caller,
      String name,
      @Nullable MethodType type,
      Object message) {
    // Some of these come from class initialisers, which an error would leave unusable.
    Object retired = RetiredRequests.answer(name, type);
    if (retired != null) {
      return retired;
    }
    Headroom.require();
    if (caller == null) {
      return name;
    }
    Environment environment = Environment.current();
    Object agents = environment.hasAgent ? null : RunningAgent.link(caller, name, type, message);
    if (agents != null) {
      return agents;
    }
    String text = (String) message;
    return switch (name) {
      case Requests.KNOWN_FIELD -> DirectField.constants(caller, FieldMessage.read(text));
      case Requests.REAL_OFFSET -> requireRealOffsets(environment, caller.lookupClass());
      case Requests.MEMBER ->
          StandIns.link(caller.lookupClass(), text, Objects.requireNonNull(type));
      case Requests.REFLECTION ->
          ReflectiveSite.link(caller.lookupClass(), text, Objects.requireNonNull(type));
      default -> LinkedSite.link(caller.lookupClass(), name, SiteMessage.read(text));
    };
  }

  private static Object requireRealOffsets(Environment environment, Class<?> companion) {
    if (environment.internal != null || RealUnsafe.answers()) {
      return Requests.REAL_OFFSET;
    }
    String name = companion.getName();
    throw new UnsupportedOperationException(
        name.substring(0, name.indexOf(Requests.COMPANION_MARKER))
            + " passes a field offset to native code or the internal Unsafe, and this JDK tells no real one."
            + " Run with the fastfields agent, or rewrite with --use-internal-api.");
  }
}
