package io.github.fastfields.offline.inspect;

import io.github.fastfields.offline.files.EntryNames;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The class files of the JDK that runs fastfields. */
public final class JdkClasses {

  private static final Map<String, ModuleReference> BY_FOLDER = new HashMap<>();

  static {
    for (ModuleReference module : ModuleFinder.ofSystem().findAll()) {
      for (String name : module.descriptor().packages()) {
        BY_FOLDER.put(name.replace('.', '/') + "/", module);
      }
    }
  }

  private JdkClasses() {}

  /** The name of the JDK's module that has this class's package. */
  public static @Nullable String moduleOf(String internalName) {
    ModuleReference module = BY_FOLDER.get(EntryNames.folderOf(internalName));
    return module == null ? null : module.descriptor().name();
  }

  public static byte @Nullable [] find(String internalName) {
    ModuleReference module = BY_FOLDER.get(EntryNames.folderOf(internalName));
    if (module == null) {
      return null;
    }
    try (ModuleReader reader = module.open()) {
      Optional<InputStream> found = reader.open(internalName + EntryNames.CLASS);
      try (InputStream in = found.orElse(null)) {
        return in == null ? null : in.readAllBytes();
      }
    } catch (IOException unreadable) {
      return null;
    }
  }
}
