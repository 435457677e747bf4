package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.AgentHost;
import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.agent.host.Bridge;
import io.github.fastfields.agent.host.Log;
import io.github.fastfields.runtime.Linker;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.transformers.UsageException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import java.util.function.Function;

/** Starts the agent inside its private loader, or passes the options to one that is running. */
public final class Agent implements Consumer<Object[]> {
  /** The name under which a second agent calls the bridge. No Unsafe method has it. */
  private static final String CONFIGURE = "configure";

  /** Takes the options, the Instrumentation, and whether the program is already running. */
  @Override
  @SuppressWarnings("LockOnNonEnclosingClassLiteral")
  public void accept(Object[] arguments) {
    try {
      // Each caller has a copy of the agent's classes, so the lock is one that all of them see.
      synchronized (Instrumentation.class) {
        Class<?> bridge = Bridge.existing();
        if (bridge == null) {
          start((String) arguments[0], (Instrumentation) arguments[1], (Boolean) arguments[2]);
        } else {
          Bridge.send(bridge, CONFIGURE, new Object[] {arguments[0], arguments[2]});
        }
      }
    } catch (UsageException wrong) {
      throw new IllegalArgumentException(wrong.getMessage());
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable e) {
      throw new IllegalStateException("fastfields cannot start on this JDK", e);
    }
  }

  private static void start(String text, Instrumentation instrumentation, boolean attached)
      throws ReflectiveOperationException {
    AgentOptions options = AgentOptions.parse(text, null);
    Log log = new Log();
    AgentHost host = new AgentHost(instrumentation, log, options);
    // Before any transformer is added: the JVM's first change to a module loads classes of its own,
    // and doing that from inside a transformer ends in a ClassCircularityError.
    host.open(Object.class);
    Host.install(host);
    Session session = new Session(instrumentation, host, log, options);
    Bridge.define(new Dispatcher(session), session.netCalls());
    session.start(attached);
  }

  /** Receives the arguments of the bridge's {@code link}. */
  private record Dispatcher(Session session) implements Function<Object[], Object> {
    @Override
    public Object apply(Object[] call) {
      if (!call[1].equals(CONFIGURE)) {
        return Linker.link((Lookup) call[0], (String) call[1], (MethodType) call[2], call[3]);
      }
      Object[] message = (Object[]) call[3];
      try {
        session.add((String) message[0], (Boolean) message[1]);
      } catch (UsageException wrong) {
        // The caller has a UsageException class of its own.
        throw new IllegalArgumentException(wrong.getMessage());
      }
      return CONFIGURE;
    }
  }
}
