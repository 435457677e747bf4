package io.github.fastfields.offline.files;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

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

  /** The single class files among these, which end up in one class folder. */
  public static Folder classFilesIn(List<InputFile> inputFiles) {
    Folder together = new Folder("", new TreeMap<>(), List.of());
    for (InputFile inputFile : inputFiles) {
      if (inputFile.kind == FileKind.CLASS_FILE) {
        together.files().put(inputFile.output, inputFile.path);
      }
    }
    return together;
  }

  /** Checks that the file is within limits, and lets other classes look into it. */
  public void addTo(PackageIndex index) throws IOException {
    try (Container container = open()) {
      if (container instanceof Archive archive) {
        Limits.admitting(archive);
      }
      index.add(container, this::open);
    } catch (IOException problem) {
      throw FileProblem.reading(path, problem);
    }
  }

  /** Whether it is a jar that was found in an input folder. */
  public boolean isInFolder() {
    return kind == FileKind.ARCHIVE && output.contains("/");
  }

  /** Empty for an unreadable class, which is reported when its turn comes. */
  public static String classNameIn(byte[] bytes) {
    try {
      return Objects.requireNonNullElse(new AnyVersionReader(bytes).getClassName(), "");
    } catch (RuntimeException unreadable) {
      return "";
    }
  }
}
