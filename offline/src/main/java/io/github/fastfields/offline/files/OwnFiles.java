package io.github.fastfields.offline.files;

import java.util.regex.Pattern;

/** The names of what fastfields adds to its output. No input may take them. */
public final class OwnFiles {
  public static final String RUNTIME_JAR = "fastfields-runtime.jar";
  public static final String ARGUMENTS = "fastfields.args";

  /** Takes the place of {@link #ARGUMENTS} when the runtime's jar is on the module path. */
  public static final String MODULE_ARGUMENTS = "fastfields-modules.args";

  /** Holds a class path that is too long to print. */
  public static final String CLASS_PATH = "fastfields-class-path.args";

  /** Says what fastfields wrote in a folder. */
  public static final String RECORD = ".fastfields-written";

  /** The manifest entry that names {@link #EMBEDDED_AGENT}. */
  public static final String LAUNCHER_AGENT = "Launcher-Agent-Class";

  /** The class that starts an embedded agent. */
  public static final String EMBEDDED_AGENT = "io/github/fastfields/agent/Embedded";

  /** The embedded agent among a Spring Boot jar's libraries. */
  public static final String AGENT_JAR = "fastfields-embedded-agent.jar";

  private static final Pattern OWN_PACKAGES =
      Pattern.compile(
          "io/github/fastfields/(agent|cli|offline|report|runtime|shaded|transformers)/");

  private OwnFiles() {}

  /**
   * Whether a class or a resource belongs to the runtime or the agent. Those are neither reported
   * nor rewritten: they would call themselves.
   */
  public static boolean isOwnClass(String name) {
    return OWN_PACKAGES.matcher(name).lookingAt();
  }
}
