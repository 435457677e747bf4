package io.github.fastfields.offline.inspect;

import io.github.fastfields.offline.files.Archive;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.Folder;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.PackageIndex;
import io.github.fastfields.offline.files.Region;
import io.github.fastfields.offline.files.Spool;
import io.github.fastfields.transformers.model.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Names what may hold classes and is passed over, so that it does not count as clean. */
public final class UnreadFiles {
  private static final List<String> OTHER_ARCHIVES = List.of(".zip", ".aar", ".jmod");

  private UnreadFiles() {}

  /**
   * In an input folder: other kinds of archive that hold code, and links that lead nowhere.
   *
   * @param inputs what is read anyway, since the user named it too
   */
  public static List<Failure> in(Path folder, List<InputFile> inputs) throws IOException {
    List<Failure> unread = new ArrayList<>();
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : all.sorted().toList()) {
        String name = Folder.nameOf(folder, file);
        if (!Files.exists(file)) {
          unread.add(
              new Failure(
                  folder.toString(),
                  name,
                  "This link leads nowhere.",
                  "Mend the link, or remove it."));
        } else if (isOtherArchive(name)
            && Files.isRegularFile(file)
            && !isAmong(file, inputs)
            && mayHoldCode(() -> Archive.open(file))) {
          unread.add(passedOver(folder.toString(), name, "Name the file itself as an input."));
        }
      }
    } catch (UncheckedIOException problem) {
      throw problem.getCause();
    }
    return unread;
  }

  /** In an archive: other kinds of archive that hold code. */
  public static List<Failure> in(Archive archive, Spool spool) throws IOException {
    List<Failure> unread = new ArrayList<>();
    for (String name : archive.names()) {
      if (isOtherArchive(name)) {
        Region content = archive.content(name, spool);
        if (mayHoldCode(() -> Archive.nested(name, content))) {
          unread.add(
              passedOver(
                  archive.origin(), name, "Unpack it and scan it, or accept it in a baseline."));
        }
      }
    }
    return unread;
  }

  private static boolean isOtherArchive(String name) {
    return OTHER_ARCHIVES.stream().anyMatch(extension -> EntryNames.endsWith(name, extension))
        && !EntryNames.fileOf(name).startsWith("._");
  }

  private static boolean isAmong(Path file, List<InputFile> inputs) throws IOException {
    for (InputFile input : inputs) {
      if (Files.isSameFile(file, input.path())) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayHoldCode(PackageIndex.Opener opener) {
    try (Container archive = opener.open()) {
      return archive.names().stream()
          .anyMatch(
              name ->
                  EntryNames.isClass(name) || EntryNames.isArchive(name) || isOtherArchive(name));
    } catch (IOException unreadable) {
      return true;
    }
  }

  private static Failure passedOver(String origin, String name, String remedy) {
    return new Failure(
        origin,
        name,
        "This archive may hold classes, but only jars, wars and ears are read.",
        remedy);
  }
}
