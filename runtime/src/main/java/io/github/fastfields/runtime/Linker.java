package io.github.fastfields.runtime;

import io.github.fastfields.runtime.abi.ArrayMessage;
import io.github.fastfields.runtime.abi.FastPathMessage;
import io.github.fastfields.runtime.abi.FieldMessage;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.RunningAgent;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.reflect.ReflectiveSite;
import io.github.fastfields.runtime.site.ArrayFastPath;
import io.github.fastfields.runtime.site.ConstantsGate;
import io.github.fastfields.runtime.site.DirectField;
import io.github.fastfields.runtime.site.LinkedSite;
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
   * Serves a companion class.
   *
   * @param caller null for {@link Requests#ROOM} and {@link Requests#SWITCH}
   * @param name one of the {@link Requests}, or the name of the Unsafe method that a site calls
   * @param message a string, whose form depends on the name
   */
  public static Object link(
      MethodHandles.@Nullable Lookup caller,
      String name,
      @Nullable MethodType type,
      Object message) {
    if (name.equals(Requests.ROOM) && message.equals(Requests.TO_SPARE)) {
      Headroom.requireAmple();
    } else if (!name.equals(Requests.FIELD)
        && !name.equals(Requests.ARRAY)
        && !name.equals(Requests.SWITCH)) {
      // Those three are asked from class initialisers, which an error would spoil for good.
      Headroom.require();
    }
    if (caller == null) {
      return name.equals(Requests.SWITCH) ? ConstantsGate.newSwitch() : name;
    }
    Object agents = Host.isInstalled() ? null : RunningAgent.link(caller, name, type, message);
    if (agents != null) {
      return agents;
    }
    String text = (String) message;
    return switch (name) {
      case Requests.FIELD -> DirectField.constants(caller, FieldMessage.read(text));
      case Requests.ARRAY -> ArrayFastPath.constants(ArrayMessage.read(text));
      case Requests.FAST_PATH -> ArrayFastPath.link(caller, FastPathMessage.read(text));
      case Requests.PREPARED -> ConstantsGate.prepare(caller, text);
      case Requests.MEMBER ->
          StandIns.link(caller.lookupClass(), text, Objects.requireNonNull(type));
      case Requests.REFLECTION ->
          ReflectiveSite.link(caller.lookupClass(), text, Objects.requireNonNull(type));
      default -> LinkedSite.link(caller.lookupClass(), name, SiteMessage.read(text));
    };
  }
}
