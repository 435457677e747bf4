package io.github.fastfields.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * The {@code Launcher-Agent-Class} of a jar that {@code embed} wrote. The launcher passes no
 * options, so they are in a file beside this class. Like {@link Premain}, it is compiled for Java
 * 8.
 */
public final class Embedded {
  private Embedded() {}

  /** Called by the launcher, before the main class loads. */
  public static void agentmain(@Nullable String unused, Instrumentation instrumentation)
      throws IOException {
    if (!Premain.jdkIsTooOld()) {
      Premain.premain(PrivateLoader.readText("embedded.options").trim(), instrumentation);
    }
  }
}
