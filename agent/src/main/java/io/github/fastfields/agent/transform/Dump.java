package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.Log;
import io.github.fastfields.offline.WrittenFiles;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The folder that {@code dump=} names. It may be on the class path, or hold anything else. */
final class Dump {
  private final Path folder;
  private final Log log;
  private @Nullable WrittenFiles files;

  Dump(Path folder, Log log) {
    this.folder = folder.normalize();
    this.log = log;
  }

  synchronized void write(Map<String, byte[]> classes) {
    try {
      if (files == null) {
        files = new WrittenFiles(folder);
      }
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        String name = entry.getKey() + ".class";
        Path file = folder.resolve(name).normalize();
        // The JVM has not checked the name yet.
        if (file.startsWith(folder) && !files.write(name, entry.getValue())) {
          log.problem(
              "will not overwrite "
                  + file
                  + ", which fastfields did not write or which has changed since; give dump= an"
                  + " empty folder.");
        }
      }
    } catch (IOException | InvalidPathException e) {
      log.problem("cannot dump a class into " + folder + " (" + e + "); check the folder.");
    }
  }
}
