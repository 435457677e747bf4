package io.github.fastfields.agent.host;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.function.Function;

/** The code of the {@link Bridge}. It is defined under that name, and may name only JDK types. */
@SuppressWarnings("NullAway.Init") // Set as the class is defined.
public final class BridgeTemplate {
  private static volatile Function<Object[], Object> linker;

  private BridgeTemplate() {}

  static void connect(Function<Object[], Object> toLinker) {
    linker = toLinker;
  }

  /** Stands for the runtime's {@code Linker.link}. */
  public static Object link(Lookup caller, String name, MethodType type, Object message) {
    return linker.apply(new Object[] {caller, name, type, message});
  }
}
