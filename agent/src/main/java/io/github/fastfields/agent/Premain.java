package io.github.fastfields.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the JVM starts the agent: name it as {@code Launcher-Agent-Class} in an executable jar. It
 * only hands over to a private class loader, so that nothing is opened to the application.
 */
public final class Premain {
  /** The system property in which an attach that was refused finds the reason. */
  static final String REFUSAL = "fastfields.attach.refusal";

  private static final int WRONG_USAGE = 2;
  private static final String AGENT = Premain.class.getPackageName() + ".transform.Agent";

  private Premain() {}

  /** Called for {@code -javaagent}. */
  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    try {
      start(options, instrumentation, false);
    } catch (RuntimeException | LinkageError problem) {
      // An exception from here would make the JVM abort with a stack trace.
      System.err.println("fastfields: " + explain(problem));
      System.exit(WRONG_USAGE);
    }
  }

  private static String explain(Throwable problem) {
    Throwable root = problem;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof SecurityException) {
      return "the security manager refused the agent ("
          + root.getMessage()
          + "); grant fastfields.jar java.security.AllPermission in the policy";
    }
    String message = String.valueOf(problem.getMessage());
    return problem instanceof IllegalArgumentException ? message : message + " (" + root + ")";
  }

  /** Called on attaching, and for {@code Launcher-Agent-Class}. */
  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    try {
      System.clearProperty(REFUSAL);
      start(options, instrumentation, true);
    } catch (IllegalArgumentException wrongOptions) {
      // Thrown, it would put a stack trace in this JVM's log and tell the attaching one nothing.
      System.err.println("fastfields: " + wrongOptions.getMessage());
      System.setProperty(REFUSAL, String.valueOf(wrongOptions.getMessage()));
    }
  }

  @SuppressWarnings("unchecked") // Only JDK types are the same in both loaders.
  static void start(@Nullable String options, Instrumentation instrumentation, boolean attached) {
    Consumer<Object[]> agent;
    try {
      agent =
          (Consumer<Object[]>)
              new PrivateLoader().loadClass(AGENT).getDeclaredConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("fastfields.jar is damaged; copy it again", e);
    }
    agent.accept(new Object[] {options == null ? "" : options, instrumentation, attached});
  }
}
