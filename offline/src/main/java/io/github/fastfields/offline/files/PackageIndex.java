package io.github.fastfields.offline.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds classes among any number of containers. It remembers only which packages each has, and
 * keeps few of them open, so that neither memory nor open files grow with their classes.
 */
public final class PackageIndex implements Closeable {
  public interface Opener {
    Container open() throws IOException;
  }

  private record PackageRoot(Opener opener, String root) {}

  private static final int OPEN_LIMIT = 16;

  private final Map<String, List<PackageRoot>> places = new HashMap<>();
  private final Map<Opener, ClassRoots> opened = new LinkedHashMap<>(OPEN_LIMIT, 1, true);

  /** Adds a container after the others; {@code opener} opens it again when it is needed. */
  public void add(Container container, Opener opener) {
    Set<String> seen = new HashSet<>();
    for (String name : container.names()) {
      if (name.endsWith(EntryNames.CLASS) && seen.add(EntryNames.folderOf(name))) {
        String inRoot = ClassRoots.withoutRoot(name);
        String root = name.substring(0, name.length() - inRoot.length());
        places
            .computeIfAbsent(EntryNames.folderOf(inRoot), unused -> new ArrayList<>())
            .add(new PackageRoot(opener, root));
      }
    }
  }

  /** As the JVM does, this passes over entries that are missing or are no archives. */
  public void addClassPath(List<Path> entries) {
    for (Path entry : entries) {
      Opener opener = () -> Files.isDirectory(entry) ? Folder.of(entry) : Archive.open(entry);
      try (Container container = opener.open()) {
        add(container, opener);
      } catch (IOException unreadable) {
        // Without its classes, fewer sites know their field.
      }
    }
  }

  /** The class as a class for Java {@code version} sees it. */
  public byte @Nullable [] find(String internalName, int version) throws IOException {
    for (PackageRoot place : places.getOrDefault(EntryNames.folderOf(internalName), List.of())) {
      byte[] found = open(place.opener()).find(internalName, place.root(), version);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private ClassRoots open(Opener opener) throws IOException {
    ClassRoots roots = opened.get(opener);
    if (roots == null) {
      if (opened.size() == OPEN_LIMIT) {
        var eldest = opened.values().iterator();
        eldest.next().container().close();
        eldest.remove();
      }
      roots = new ClassRoots(opener.open());
      opened.put(opener, roots);
    }
    return roots;
  }

  @Override
  public void close() throws IOException {
    for (ClassRoots roots : opened.values()) {
      roots.container().close();
    }
    opened.clear();
  }
}
