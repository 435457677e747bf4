package io.github.fastfields.offline.files;

import java.util.Locale;
import java.util.regex.Pattern;

/** What the name of an entry says about it. Names are relative and use slashes. */
public final class EntryNames {
  public static final String CLASS = ".class";
  public static final String MANIFEST = "META-INF/MANIFEST.MF";
  public static final String VERSIONS = "META-INF/versions/";

  private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\].|[A-Za-z]:[/\\\\]");

  private EntryNames() {}

  public static boolean isClass(String name) {
    return endsWith(name, CLASS) && !isResourceFork(name);
  }

  public static boolean isArchive(String name) {
    return (endsWith(name, ".jar") || endsWith(name, ".war") || endsWith(name, ".ear"))
        && !isResourceFork(name);
  }

  /** macOS puts a file's metadata beside it under such a name. */
  private static boolean isResourceFork(String name) {
    return name.startsWith("._", name.lastIndexOf('/') + 1);
  }

  public static boolean isModuleInfo(String name) {
    return name.endsWith("module-info.class")
        && name.matches("(META-INF/versions/\\d+/)?module-info\\.class");
  }

  public static boolean endsWith(String name, String extension) {
    int length = extension.length();
    return name.regionMatches(true, name.length() - length, extension, 0, length);
  }

  public static String withoutClassExtension(String name) {
    return name.substring(0, name.length() - CLASS.length());
  }

  /** With its closing slash; empty at the top. */
  public static String folderOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  public static String fileOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** The form in which file systems that ignore case compare names. */
  public static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Whether unpacking the entry would write outside the folder that it is unpacked in. */
  public static boolean escapes(String name) {
    if (name.contains("..")) {
      int depth = 0;
      for (String part : name.split("[/\\\\]", -1)) {
        depth += part.equals("..") ? -1 : part.isEmpty() || part.equals(".") ? 0 : 1;
        if (depth < 0) {
          return true;
        }
      }
    }
    return ABSOLUTE.matcher(name).lookingAt();
  }
}
