package io.github.fastfields.it.oracle;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.transformers.model.Target;

/** The ways in which rewritten code runs, each to be compared with the real Unsafe. */
enum Setup {
  AGENT_LINKING,
  AGENT_STRICT,
  AGENT_ON_JDK_17,
  /** Without the agent, with wide references, and compiled early. */
  BUILD_TIME_REAL_OFFSETS,
  /** Without the agent, and with compact headers, which move every field and most arrays. */
  BUILD_TIME_COMPUTED_OFFSETS,
  BUILD_TIME_ON_JDK_17,
  /** With VarHandles, or updaters in classes for Java 8, and without the runtime. */
  SELF_CONTAINED;

  static final String REPORT = "report.json";

  Jvm jvm() {
    boolean old = this == AGENT_ON_JDK_17 || this == BUILD_TIME_ON_JDK_17 || this == SELF_CONTAINED;
    Jvm jvm = Jvm.on(old ? Jdk.JDK_17 : Jdk.JDK_25).nativeAccess().flags("-XX:+UseSerialGC");
    if (this != BUILD_TIME_REAL_OFFSETS) {
      // Eight JVMs share the machine, and C2 would take most of it.
      jvm.flags("-XX:TieredStopAtLevel=1");
    }
    return switch (this) {
      case AGENT_LINKING, AGENT_ON_JDK_17 -> jvm.deny().agent("report=" + REPORT);
      case AGENT_STRICT -> jvm.deny().agent("strict=true", "report=" + REPORT);
      case BUILD_TIME_REAL_OFFSETS ->
          withRuntime(jvm)
              .allow()
              .flags("-XX:-UseCompressedOops", "-XX:Tier4InvocationThreshold=600");
      case BUILD_TIME_COMPUTED_OFFSETS ->
          withRuntime(jvm)
              .deny()
              .flags("-XX:+UnlockExperimentalVMOptions", "-XX:+UseCompactObjectHeaders");
      case BUILD_TIME_ON_JDK_17 -> withRuntime(jvm);
      case SELF_CONTAINED -> jvm;
    };
  }

  private static Jvm withRuntime(Jvm jvm) {
    return jvm.classPath(Jvm.FASTFIELDS_JAR);
  }

  /** What the classes are rewritten for beforehand, or null if the agent does that. */
  Target target() {
    if (name().startsWith("AGENT")) {
      return null;
    }
    return this == SELF_CONTAINED ? Target.SELF_CONTAINED : Target.WITH_RUNTIME;
  }

  boolean refusesLastResort() {
    return this == AGENT_STRICT || this == BUILD_TIME_COMPUTED_OFFSETS;
  }
}
