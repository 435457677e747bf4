package io.github.fastfields.offline.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Files on disk under their entry names.
 *
 * @param folders the names of its folders, which matter only when they are empty
 */
public record Folder(String origin, Map<String, Path> files, List<String> folders)
    implements Container {

  /** Lists a tree in the order of its names. Links are followed. */
  public static Folder of(Path root) throws IOException {
    Folder folder = new Folder(root.toString(), new TreeMap<>(), new ArrayList<>());
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            folder.folders.add(nameOf(root, path));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              folder.files.put(nameOf(root, path), path);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return folder;
  }

  /** The entry name of a path below {@code root}. */
  public static String nameOf(Path root, Path path) {
    return root.relativize(path).toString().replace(root.getFileSystem().getSeparator(), "/");
  }

  public Path path(String name) {
    return Objects.requireNonNull(files.get(name), name);
  }

  @Override
  public Set<String> names() {
    return files.keySet();
  }

  @Override
  public long size(String name) throws IOException {
    return Files.size(path(name));
  }

  @Override
  public byte[] read(String name) throws IOException {
    Limits.checkSize(this, name);
    return Files.readAllBytes(path(name));
  }

  @Override
  public byte[] peek(String name, int count) throws IOException {
    try (InputStream in = Files.newInputStream(path(name))) {
      return in.readNBytes(count);
    }
  }

  @Override
  public void close() {}
}
