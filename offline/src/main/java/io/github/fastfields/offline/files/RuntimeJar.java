package io.github.fastfields.offline.files;

import io.github.fastfields.transformers.model.Target;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The built runtime, which this module carries as a resource. */
public final class RuntimeJar {
  public static final String MODULE = "io.github.fastfields.runtime";
  public static final String LINKER = Objects.requireNonNull(Target.WITH_RUNTIME.linker());

  private static final String PACKAGE = EntryNames.folderOf(LINKER);

  private RuntimeJar() {}

  public static byte[] bytes() throws IOException {
    try (InputStream in =
        RuntimeJar.class.getResourceAsStream("/io/github/fastfields/offline/runtime.bin")) {
      return Objects.requireNonNull(in, "this build of fastfields has no runtime").readAllBytes();
    }
  }

  /** Its classes by entry name, those for newer JDKs included, without the module descriptor. */
  public static Map<String, byte[]> classes() throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    try (ZipInputStream jar = new ZipInputStream(new ByteArrayInputStream(bytes()))) {
      for (ZipEntry entry; (entry = jar.getNextEntry()) != null; ) {
        if (!entry.isDirectory() && owns(ClassRoots.withoutRoot(entry.getName()))) {
          classes.put(entry.getName(), jar.readAllBytes());
        }
      }
    }
    return classes;
  }

  /** Whether a class is the runtime's own. */
  public static boolean owns(String internalName) {
    return internalName.startsWith(PACKAGE);
  }

  static boolean isIn(Container container) {
    return container.names().contains(LINKER + EntryNames.CLASS);
  }

  /** No later runtime has this class. A shaded copy has it in another package. */
  static boolean firstIsIn(Container container) {
    return container.names().stream().anyMatch(name -> name.endsWith("/link/UsualArrays.class"));
  }

  static boolean is(Path file) throws IOException {
    try (Archive archive = Archive.open(file)) {
      return isIn(archive);
    }
  }
}
