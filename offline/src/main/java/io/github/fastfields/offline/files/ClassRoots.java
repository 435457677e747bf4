package io.github.fastfields.offline.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The folders of a container in which packages start, and which of them a class can see. */
public final class ClassRoots {
  private static final Pattern ROOT =
      Pattern.compile("(.*?(?:BOOT|WEB)-INF/classes/)?(?:META-INF/versions/(\\d{1,4})/)?");

  private final Container container;
  private final TreeSet<Integer> versions = new TreeSet<>(Comparator.reverseOrder());

  public ClassRoots(Container container) throws IOException {
    this.container = container;
    for (String name : container.names()) {
      if (name.contains(EntryNames.VERSIONS)) {
        versions.add(versionOf(name));
      }
    }
    versions.remove(0);
    if (!versions.isEmpty() && !container.isMultiRelease()) {
      versions.clear();
    }
  }

  /** Whether an entry is for a Java release, in a jar that is not marked {@code Multi-Release}. */
  public boolean isIgnoredByTheJvm(String entry) {
    return versions.isEmpty() && versionOf(entry) != 0;
  }

  /** The Java release that an entry is for; 0 for one that is for all. */
  public static int versionOf(String entry) {
    String digits = entry.contains(EntryNames.VERSIONS) ? rootOf(entry).group(2) : null;
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  /** An entry's name without the folder in which its package starts. */
  public static String withoutRoot(String entry) {
    return entry.contains("-INF/") ? entry.substring(rootOf(entry).end()) : entry;
  }

  /**
   * Where a class for Java {@code release} must lie to accompany {@code entry}: beside it, unless
   * that is a versioned folder for an older release. Null if it must be left out: from that release
   * on a later version hides the entry, and has companions of the same names.
   */
  public @Nullable String folderBeside(String entry, int release) {
    int version = versionOf(entry);
    if (version == 0 || version >= release) {
      return EntryNames.folderOf(entry);
    }
    boolean hidden =
        versions.subSet(release, version).stream()
            .anyMatch(later -> container.names().contains(inVersion(entry, later)));
    return hidden ? null : EntryNames.folderOf(inVersion(entry, release));
  }

  private static String inVersion(String versionedEntry, int version) {
    Matcher root = rootOf(versionedEntry);
    return versionedEntry.substring(0, root.start(2))
        + version
        + versionedEntry.substring(root.end(2));
  }

  private static Matcher rootOf(String entry) {
    Matcher root = ROOT.matcher(entry);
    root.lookingAt();
    return root;
  }

  /**
   * Finds a class as the JVM would for a class in {@code root}: the newest version that is no newer
   * than the root's own comes first.
   */
  public byte @Nullable [] find(String internalName, String root, int version) throws IOException {
    String base = withoutVersion(root);
    List<String> candidates = new ArrayList<>();
    for (int older : versions.tailSet(version)) {
      candidates.add(base + EntryNames.VERSIONS + older + "/");
    }
    candidates.add(base);
    for (String candidate : candidates) {
      String name = candidate + internalName + EntryNames.CLASS;
      if (container.names().contains(name)) {
        return container.read(name);
      }
    }
    return null;
  }

  /** The classes that lie with those in {@code root}, but for those that have several versions. */
  public Set<String> inOneVersion(String root) {
    String base = withoutVersion(root);
    Set<String> once = new HashSet<>();
    Set<String> several = new HashSet<>();
    for (String entry : container.names()) {
      if (entry.startsWith(base) && entry.endsWith(EntryNames.CLASS) && !isIgnoredByTheJvm(entry)) {
        String file = entry.substring(base.length());
        String name =
            EntryNames.withoutClassExtension(
                file.startsWith(EntryNames.VERSIONS) ? withoutRoot(file) : file);
        if (!once.add(name)) {
          several.add(name);
        }
      }
    }
    once.removeAll(several);
    return once;
  }

  private static String withoutVersion(String root) {
    int versioned = root.indexOf(EntryNames.VERSIONS);
    return versioned < 0 ? root : root.substring(0, versioned);
  }

  public Container container() {
    return container;
  }
}
