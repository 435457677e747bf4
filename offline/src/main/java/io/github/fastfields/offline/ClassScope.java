package io.github.fastfields.offline;

import io.github.fastfields.offline.files.ClassRoots;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.PackageIndex;
import io.github.fastfields.offline.files.PackageIndex.Opener;
import io.github.fastfields.offline.inspect.JdkClasses;
import io.github.fastfields.transformers.analysis.Neighbours;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the classes of one container see: each other first, then other containers, then the JDK. */
final class ClassScope {
  private final Opener opener;
  private final ClassRoots own;
  private final List<PackageIndex> others;
  private final Map<String, Neighbours> byRoot = new HashMap<>();

  /** {@code opener} opens the container again, after it has been closed. */
  ClassScope(Container own, Opener opener, List<PackageIndex> others) throws IOException {
    this.opener = opener;
    this.own = new ClassRoots(own);
    this.others = others;
  }

  Opener opener() {
    return opener;
  }

  ClassRoots roots() {
    return own;
  }

  /** For the classes whose packages start in the folder {@code root}. */
  Neighbours of(String root) {
    return byRoot.computeIfAbsent(
        root, unused -> new Neighbours(name -> find(name, root), own.inOneVersion(root)));
  }

  private byte @Nullable [] find(String name, String root) {
    int version = ClassRoots.versionOf(root);
    try {
      byte[] found = own.find(name, root, version);
      for (int i = 0; found == null && i < others.size(); i++) {
        found = others.get(i).find(name, version);
      }
      return found != null ? found : JdkClasses.find(name);
    } catch (IOException unreadable) {
      // If that class is an input, its own turn ends the run with the cause.
      return null;
    }
  }
}
