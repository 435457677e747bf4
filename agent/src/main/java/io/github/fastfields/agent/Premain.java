package io.github.fastfields.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where the JVM starts the agent: name it as {@code Launcher-Agent-Class} in an executable jar. It
 * only hands over to a private class loader, so that nothing is opened to the application.
 *
 * <p>It is compiled for Java 8, since {@code JAVA_TOOL_OPTIONS} reaches every JVM on a machine, and
 * one that cannot load its agent aborts. Before JDK 17 it does nothing.
 */
public final class Premain {
  private static final int CLASS_VERSION_OF_17 = 61;
  private static final int WRONG_USAGE = 2;

  /**
   * The first stage of an agent that has no options, so that one which is listed again can add its
   * own. Null once the engine runs for any option: a policy must be out of reflection's reach.
   */
  private static @Nullable BiPredicate<String, Boolean> firstStage;

  private Premain() {}

  /** Called for {@code -javaagent}. */
  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    if (jdkIsTooOld()) {
      return;
    }
    try {
      start(options, instrumentation, false);
    } catch (RuntimeException | LinkageError problem) {
      // An exception from here would make the JVM abort with a stack trace.
      System.err.println("fastfields: " + explain(problem));
      // Options may ask for a policy. With none, the program loses nothing by running without us.
      if (options != null && !options.isEmpty()) {
        System.exit(WRONG_USAGE);
      }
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
    if (jdkIsTooOld()) {
      System.setProperty(Attach.REFUSAL, tooOld());
      return;
    }
    try {
      System.clearProperty(Attach.REFUSAL);
      start(options, instrumentation, true);
    } catch (IllegalArgumentException wrongOptions) {
      // Thrown, it would put a stack trace in this JVM's log and tell the attaching one nothing.
      System.err.println("fastfields: " + wrongOptions.getMessage());
      System.setProperty(Attach.REFUSAL, String.valueOf(wrongOptions.getMessage()));
    }
  }

  /** Whether this JVM cannot load the rest of fastfields. Not for use outside it. */
  public static boolean jdkIsTooOld() {
    String version = System.getProperty("java.class.version");
    return Integer.parseInt(version.substring(0, version.indexOf('.'))) < CLASS_VERSION_OF_17;
  }

  /** What to tell a user of such a JVM. Not for use outside fastfields. */
  public static String tooOld() {
    return "Java 17 or later is needed, and "
        + System.getProperty("java.home")
        + " is Java "
        + System.getProperty("java.version");
  }

  @SuppressWarnings("LockOnNonEnclosingClassLiteral")
  static void start(@Nullable String options, Instrumentation instrumentation, boolean attached) {
    // Several class loaders may each have a copy of this class, and all of them see this lock.
    synchronized (Instrumentation.class) {
      try {
        BiPredicate<String, Boolean> stage =
            firstStage != null ? firstStage : PrivateLoader.firstStage(instrumentation);
        firstStage = stage.test(options == null ? "" : options, attached) ? stage : null;
      } catch (IOException | ClassNotFoundException e) {
        throw new IllegalStateException("fastfields.jar is damaged; copy it again", e);
      }
    }
  }
}
