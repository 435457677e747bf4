package io.github.fastfields.offline.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ClassReader;

/**
 * A file or folder on disk that is read and written as one: an input, or a jar in an input folder.
 *
 * @param output where it goes, relative to the output folder and with slashes
 */
public record InputFile(Path path, FileKind kind, String output) {
  public enum FileKind {
    ARCHIVE,
    FOLDER,
    CLASS_FILE
  }

  public Container open() throws IOException {
    return switch (kind) {
      case ARCHIVE -> Archive.open(path);
      case FOLDER -> Folder.of(path);
      case CLASS_FILE -> new Folder(path.toString(), Map.of(output, path), List.of());
    };
  }

  /** Lets other classes look up the ones in this file, having checked that it is within limits. */
  public void addTo(PackageIndex index) throws IOException {
    try (Container container = open()) {
      if (container instanceof Archive archive) {
        new Limits(archive.length()).admit(archive, 0);
      }
      if (kind == FileKind.CLASS_FILE) {
        String name = classNameIn(container.read(output)) + EntryNames.CLASS;
        Folder inPackage = new Folder(container.origin(), Map.of(name, path), List.of());
        index.add(inPackage, () -> inPackage);
      } else {
        index.add(container, this::open);
      }
    } catch (IOException problem) {
      throw FileProblem.reading(path, problem);
    }
  }

  /** Empty for an unreadable class, which is reported when its turn comes. */
  public static String classNameIn(byte[] bytes) {
    try {
      return Objects.requireNonNullElse(new ClassReader(bytes).getClassName(), "");
    } catch (RuntimeException unreadable) {
      return "";
    }
  }
}
