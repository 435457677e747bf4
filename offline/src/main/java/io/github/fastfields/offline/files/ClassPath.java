package io.github.fastfields.offline.files;

import io.github.fastfields.transformers.model.ClassSource;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds class files in jars and class folders, and then in the running JDK. Thread-safe. */
public final class ClassPath implements ClassSource, Closeable {
  private final PackageIndex index = new PackageIndex();

  private ClassPath() {}

  /** As the JVM does, this passes over entries that are missing or are no archives. */
  public static ClassPath open(List<Path> entries) {
    ClassPath classPath = new ClassPath();
    addTo(classPath.index, entries);
    return classPath;
  }

  public static void addTo(PackageIndex index, List<Path> entries) {
    for (Path entry : entries) {
      PackageIndex.Opener opener =
          () -> Files.isDirectory(entry) ? Folder.of(entry) : Archive.open(entry);
      try (Container container = opener.open()) {
        index.add(container, opener);
      } catch (IOException unreadable) {
        // A class that cannot be looked up only makes a site less direct.
      }
    }
  }

  @Override
  public synchronized byte @Nullable [] find(String internalName) {
    try {
      byte[] found = index.find(internalName, 0);
      return found != null ? found : JdkClasses.find(internalName);
    } catch (IOException unreadable) {
      return null;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    index.close();
  }
}
