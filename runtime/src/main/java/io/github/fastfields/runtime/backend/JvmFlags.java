package io.github.fastfields.runtime.backend;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Reads the JVM's command line, for what no supported API tells. */
public final class JvmFlags {
  /** From here on, reflection warns when it writes a final field (JEP 500). */
  private static final int FIRST_JDK_THAT_RESTRICTS_FINAL_FIELDS = 26;

  private static final String UNNAMED = "ALL-UNNAMED";

  private JvmFlags() {}

  public static boolean restrictsFinalFields() {
    return Runtime.version().feature() >= FIRST_JDK_THAT_RESTRICTS_FINAL_FIELDS;
  }

  /** Null in an image without {@code java.management}. */
  static @Nullable List<String> arguments() {
    try {
      return ManagementFactory.getRuntimeMXBean().getInputArguments();
    } catch (NoClassDefFoundError | SecurityException cannotAsk) {
      return null;
    }
  }

  static boolean trackNativeMemory(List<String> arguments) {
    // An option from a -XX:Flags file has no prefix.
    String level = lastValue(arguments, "NativeMemoryTracking=", "-XX:NativeMemoryTracking=");
    return level != null && !level.equals("off");
  }

  static boolean enableFinalMutation(Module writer) {
    List<String> arguments = arguments();
    return (arguments != null && enableFinalMutation(arguments, writer.getName()))
        || (!writer.isNamed() && manifestEnablesFinalMutation());
  }

  /** For a module, or with null for the unnamed ones. */
  static boolean enableFinalMutation(List<String> arguments, @Nullable String module) {
    for (String argument : arguments) {
      List<String> words = List.of(argument.replace('=', ',').split(",", -1));
      if (words.get(0).equals("--enable-final-field-mutation")
          && words.contains(Objects.requireNonNullElse(module, UNNAMED))) {
        return true;
      }
    }
    return "allow".equals(lastValue(arguments, "--illegal-final-field-mutation="));
  }

  /** The launcher reads this entry only under {@code -jar}, where the command is the class path. */
  private static boolean manifestEnablesFinalMutation() {
    String jar = System.getProperty("java.class.path", "");
    if (!(System.getProperty("sun.java.command") + " ").startsWith(jar + " ")) {
      return false;
    }
    try (JarFile file = new JarFile(jar, false)) {
      Manifest manifest = file.getManifest();
      return manifest != null
          && UNNAMED.equals(manifest.getMainAttributes().getValue("Enable-Final-Field-Mutation"));
    } catch (IOException noJar) {
      return false;
    }
  }

  private static @Nullable String lastValue(List<String> arguments, String... prefixes) {
    String value = null;
    for (String argument : arguments) {
      for (String prefix : prefixes) {
        value = argument.startsWith(prefix) ? argument.substring(prefix.length()) : value;
      }
    }
    return value;
  }
}
