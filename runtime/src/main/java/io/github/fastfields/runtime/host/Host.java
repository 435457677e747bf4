package io.github.fastfields.runtime.host;

import org.jspecify.annotations.Nullable;

/** What the agent adds to the runtime. Without the agent, each of these does nothing. */
public class Host {
  private static volatile Host current = new Host();

  protected Host() {}

  public static Host current() {
    return current;
  }

  public static void install(Host host) {
    current = host;
  }

  /** Opens the package of a class to the runtime, if that is possible. */
  public void open(Class<?> type) {}

  /** Where to note what a site does, or null if nobody will read it. */
  public @Nullable SiteLog logOf(SiteName site) {
    return null;
  }

  /** Tells of an access that throws, the first time that its site meets that cause. */
  public void refused(String message) {}
}
