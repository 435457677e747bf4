package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.ClassLoaders;
import io.github.fastfields.agent.host.Origin;
import io.github.fastfields.transformers.model.ClassSource;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Reads the classes that a loading class refers to, without running any of the application's code:
 * a class that such code loaded from here would never be offered to the agent. So it looks in the
 * class's own jar or folder, and asks only loaders that are wholly the JDK's.
 */
public record Neighbours(Origin origin, @Nullable ClassLoader loader) implements ClassSource {
  @Override
  public byte @Nullable [] find(String internalName) {
    // A dot is not valid in a name, and could lead out of a folder.
    if (internalName.startsWith("java/") || internalName.indexOf('.') >= 0) {
      return null;
    }
    try {
      String path = internalName + ".class";
      File file = origin.file();
      byte[] bytes = file == null ? null : readFrom(file, path);
      if (bytes != null || loader == null || !ClassLoaders.isWhollyJdk(loader)) {
        return bytes;
      }
      return readAndClose(loader.getResourceAsStream(path));
    } catch (IOException | SecurityException unreadable) {
      return null;
    }
  }

  private static byte @Nullable [] readFrom(File jarOrFolder, String path) throws IOException {
    if (!jarOrFolder.isFile()) {
      File file = new File(jarOrFolder, path);
      return file.isFile() ? readAndClose(new FileInputStream(file)) : null;
    }
    // Cheap while the loader has the jar open, since the JDK shares its directory.
    try (JarFile jar = new JarFile(jarOrFolder, false, ZipFile.OPEN_READ, Runtime.version())) {
      ZipEntry entry = jar.getEntry(path);
      return entry == null ? null : readAndClose(jar.getInputStream(entry));
    }
  }

  public static byte @Nullable [] readAndClose(@Nullable InputStream stream) throws IOException {
    try (InputStream in = stream) {
      return in == null ? null : in.readAllBytes();
    }
  }
}
