package io.github.fastfields.agent.host;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** Reads the mode that the JDK has settled on, which has a default and ignores later properties. */
final class JdkMode {
  private static final Set<String> KNOWN = Set.of("allow", "warn", "debug", "deny");

  private JdkMode() {}

  /** Null if this JDK's Unsafe does not keep it in an enum constant. */
  static @Nullable String read() {
    try {
      for (Field field : Unsafe.class.getDeclaredFields()) {
        if (field.getType().isEnum()
            && Modifier.isStatic(field.getModifiers())
            && field.trySetAccessible()) {
          String mode = String.valueOf(field.get(null)).toLowerCase(Locale.ROOT);
          return KNOWN.contains(mode) ? mode : null;
        }
      }
      return null;
    } catch (IllegalAccessException closed) {
      return null;
    }
  }
}
