package io.github.fastfields.agent.host;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** The code of the {@link Bridge}. It is defined under that name, and may name only JDK types. */
@SuppressWarnings("NullAway.Init") // Set as the class is defined.
public final class BridgeTemplate {
  private static volatile Function<Object[], Object> linker;
  private static volatile ObjIntConsumer<Object> net;

  private BridgeTemplate() {}

  static void connect(Function<Object[], Object> toLinker, ObjIntConsumer<Object> toNet) {
    linker = toLinker;
    net = toNet;
  }

  /** Stands for the runtime's {@code Linker.link}. */
  public static Object link(Lookup caller, String name, MethodType type, Object message) {
    return linker.apply(new Object[] {caller, name, type, message});
  }

  /** The patched Unsafe tells of a call, with the index of its operation. */
  public static void note(Object unsafe, int operation) {
    net.accept(unsafe, operation);
  }
}
