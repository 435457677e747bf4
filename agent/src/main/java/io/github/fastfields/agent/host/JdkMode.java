package io.github.fastfields.agent.host;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** Reads the mode that the JDK has settled on, which has a default and ignores later properties. */
public final class JdkMode {
  public static final int FIRST_JDK_WITH_CHECK = 23;

  static final String LIST_FIRST = " List -javaagent:fastfields.jar first, before other agents.";

  private static final Set<String> KNOWN = Set.of("allow", "warn", "debug", "deny");

  private JdkMode() {}

  /** Null if this JDK's Unsafe does not keep it in an enum constant. */
  static @Nullable String read() {
    Object constant = staticValueOf(Enum.class);
    String mode = String.valueOf(constant).toLowerCase(Locale.ROOT);
    return KNOWN.contains(mode) ? mode : null;
  }

  /** For an Unsafe that was loaded before the agent. Silent if the JDK cannot have objected. */
  public static void tellIfTooLate(Log log) {
    tellIfTooLate(log, read());
  }

  static void tellIfTooLate(Log log, @Nullable String mode) {
    boolean hasWarned = Boolean.TRUE.equals(staticValueOf(boolean.class));
    if (hasWarned || "deny".equals(mode) || "debug".equals(mode)) {
      log.problem(
          "an earlier agent or an AOT cache loaded sun.misc.Unsafe, and the JDK may have warned"
              + " about or refused its calls."
              + LIST_FIRST
              + " Train a cache with the agent.");
    }
  }

  /** Unsafe's first static field of a type. Its package is open to everybody. */
  private static @Nullable Object staticValueOf(Class<?> type) {
    try {
      for (Field field : Unsafe.class.getDeclaredFields()) {
        if (type.isAssignableFrom(field.getType())
            && Modifier.isStatic(field.getModifiers())
            && !field.isSynthetic()
            && field.trySetAccessible()) {
          return field.get(null);
        }
      }
      return null;
    } catch (IllegalAccessException closed) {
      return null;
    }
  }
}
