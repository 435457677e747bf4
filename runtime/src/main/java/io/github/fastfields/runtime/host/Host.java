package io.github.fastfields.runtime.host;

import org.jspecify.annotations.Nullable;

/** What the agent adds to the runtime. This class itself is the runtime without an agent. */
public class Host {
  /** The class that a direct site names, without initialising it. */
  public Class<?> classNamed(String name, @Nullable ClassLoader loader)
      throws ClassNotFoundException {
    return Class.forName(name, false, loader);
  }

  /** How many bytes an object takes, or at least that many. */
  public long sizeOf(Object object) {
    return Long.MAX_VALUE;
  }

  /** Where to note what a site does, or null if nobody will read it. */
  public @Nullable SiteLog logOf(SiteName site, Class<?> caller) {
    return null;
  }

  /** Whether a report wants to know who calls Unsafe by reflection or a method handle. */
  public boolean notesCallers() {
    return false;
  }

  /**
   * Whether a class may take the last resort on the internal back end, where there is one.
   *
   * @param className null to ask whether every class may
   */
  public boolean permits(Cause cause, @Nullable String className) {
    return true;
  }

  /** What the operator can do about a refusal, as sentences. */
  public String waysOut(Cause cause, String className) {
    return "Run with the fastfields agent, or rewrite with --use-internal-api.";
  }

  /** Tells of an access that throws, the first time that its caller meets that cause. */
  public void refused(String message) {}
}
