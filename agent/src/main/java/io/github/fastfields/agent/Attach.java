package io.github.fastfields.agent;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.transformers.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/** Serves the {@code attach} command. It is not for use outside fastfields. */
public final class Attach {
  /** The system property in which the other JVM says why it refused. */
  static final String REFUSAL = "fastfields.attach.refusal";

  private static final String FIND_ONE = "; `jps -l` lists the JVMs that you can attach to";

  private Attach() {}

  /**
   * Starts the agent in another JVM. Relative paths in the options count from this process's
   * folder.
   *
   * @throws UsageException if the id or the options are wrong
   * @throws IOException with one line, if attaching fails
   */
  public static void to(String pid, String options) throws IOException {
    if (!pid.matches("[1-9][0-9]{0,9}")) {
      throw new UsageException("'" + pid + "' is not a process id" + FIND_ONE);
    }
    // Checked here, since the other JVM could only answer with a number.
    String resolved = AgentOptions.parse(options, pid).withAbsolutePaths();
    ProcessHandle process =
        ProcessHandle.of(Long.parseLong(pid))
            .orElseThrow(() -> new IOException("no process has the id " + pid + FIND_ONE));
    if (!isJvm(process)) {
      throw new IOException("process " + pid + " is not a JVM of this user" + FIND_ONE);
    }
    File jar = PrivateLoader.ownJar();
    if (jar == null || ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new IOException("attaching needs fastfields.jar to be run by a JDK with jdk.attach");
    }
    try {
      ByteBuddyAgent.attach(jar, pid, resolved);
    } catch (IllegalStateException failed) {
      throw new IOException(explain(pid, failed), failed);
    }
    String refusal = Refusal.in(pid);
    if (refusal != null) {
      throw new UsageException(refusal);
    }
  }

  /** Apart, so that the class above loads in a runtime without {@code jdk.attach}. */
  private static final class Refusal {
    static @Nullable String in(String pid) throws IOException {
      try {
        VirtualMachine target = VirtualMachine.attach(pid);
        try {
          return target.getSystemProperties().getProperty(REFUSAL);
        } finally {
          target.detach();
        }
      } catch (AttachNotSupportedException e) {
        throw new IOException(explain(pid, e), e);
      }
    }
  }

  /** Attaching sends SIGQUIT, which would end any other program. */
  private static boolean isJvm(ProcessHandle process) throws IOException {
    Path libraries = Path.of("/proc", Long.toString(process.pid()), "maps");
    if (Files.exists(libraries)) {
      return Files.isReadable(libraries)
          && Files.readString(libraries, StandardCharsets.ISO_8859_1).contains("/libjvm.so");
    }
    return process.info().command().orElse("").matches("(?i).*javaw?(\\.exe)?");
  }

  private static String explain(String pid, Throwable failed) {
    Throwable cause = failed;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return ("cannot attach to process %s: %s. It must run Java 17 or later, as this user, with"
            + " attaching enabled; its standard error may say more. Or restart it with -javaagent")
        .formatted(pid, String.valueOf(cause.getMessage()).strip().replaceAll("\\s+", " "));
  }
}
