package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.AgentHost;
import io.github.fastfields.runtime.backend.RealUnsafe;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;

/** Finds out whether a rewritten jar has begun to compute offsets before the agent came. */
final class EarlierOffsets {
  /** Ends the name of the class, in every release, whose loading settles the kind of offsets. */
  static final String VERDICT = ".RealUnsafe$Verdict";

  private EarlierOffsets() {}

  /** Asks each copy of the runtime what the JDK told it. No property can say that. */
  static boolean areComputed(Instrumentation instrumentation, AgentHost host) {
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getName().endsWith(VERDICT)
          && loaded.getClassLoader() != EarlierOffsets.class.getClassLoader()
          && !hasRealOffsets(loaded, host)) {
        // Asked now, so that the agent's runtime learns it from the JDK and not from its own patch.
        return !RealUnsafe.answers();
      }
    }
    return false;
  }

  private static boolean hasRealOffsets(Class<?> verdict, AgentHost host) {
    try {
      host.open(verdict);
      Field answers = verdict.getDeclaredField("ANSWERS");
      answers.setAccessible(true);
      return answers.getBoolean(null);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError unknown) {
      // Computed offsets are safe either way.
      return false;
    }
  }
}
