package io.github.fastfields.runtime.memory;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * Loads this package's classes for Java 22. A class loader finds them only in a jar that is marked
 * {@code Multi-Release}, and the runtime is often copied into a jar or a folder that is not.
 */
public final class VersionedClasses {
  /** All of them, each after those that it uses. */
  static final List<String> NAMES = List.of("LibC", "AllMemory", "ForeignApi$1", "ForeignApi");

  private VersionedClasses() {}

  private static final class Loaded {
    static final Foreign API = create();
  }

  public static Foreign foreignApi() {
    return Loaded.API;
  }

  private static Foreign create() {
    try {
      return load().asSubclass(Foreign.class).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException | IOException e) {
      throw new LinkageError("fastfields' runtime is incomplete; copy its jar again", e);
    }
  }

  private static Class<?> load() throws ReflectiveOperationException, IOException {
    String prefix = VersionedClasses.class.getPackageName() + ".";
    try {
      return Class.forName(prefix + "ForeignApi");
    } catch (ClassNotFoundException notMultiRelease) {
      for (String name : NAMES) {
        String entry = "/META-INF/versions/22/" + (prefix + name).replace('.', '/') + ".class";
        try (InputStream in = VersionedClasses.class.getResourceAsStream(entry)) {
          if (in == null) {
            throw notMultiRelease;
          }
          MethodHandles.lookup().defineClass(in.readAllBytes());
        }
      }
      return Class.forName(prefix + "ForeignApi");
    }
  }
}
