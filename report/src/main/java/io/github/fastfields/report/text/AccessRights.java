package io.github.fastfields.report.text;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Hands on a file's mode, and its group and owner where the user may. It does nothing unless both
 * paths are files or both are folders, on a file system that has modes.
 */
public final class AccessRights {
  // Where each part starts in a mode such as "rwxr-x---".
  private static final int GROUP = 3;
  private static final int OTHERS = 6;

  private AccessRights() {}

  public static void copy(Path from, Path to) throws IOException {
    copy(from, to, false);
  }

  /**
   * For a file that has its input's mode, and is to replace {@code old}. Group and others get only
   * what both allow, but whoever can read it can run it if the input allows that.
   */
  public static void combine(Path old, Path fresh) throws IOException {
    copy(old, fresh, true);
  }

  private static void copy(Path from, Path to, boolean combine) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    boolean isFolder = Files.isDirectory(to, NOFOLLOW_LINKS);
    if (view == null || !Files.exists(from) || Files.isDirectory(from) != isFolder) {
      return;
    }
    PosixFileAttributes source = Files.readAttributes(from, PosixFileAttributes.class);
    String own = PosixFilePermissions.toString(view.readAttributes().permissions());
    char[] mode = PosixFilePermissions.toString(source.permissions()).toCharArray();
    try {
      view.setGroup(source.group());
      view.setOwner(source.owner());
    } catch (FileSystemException notPrivileged) {
      if (!view.readAttributes().group().equals(source.group())) {
        // To the source, the members of this other group are just others.
        System.arraycopy(mode, OTHERS, mode, GROUP, OTHERS - GROUP);
      }
    }
    for (int i = 0; i < mode.length; i++) {
      if (isFolder && i < GROUP) {
        // A folder is yet to be filled and moved, and one day replaced.
        mode[i] = "rwx".charAt(i);
      } else if (combine && own.charAt(i) == '-' && i >= GROUP) {
        mode[i] = '-';
      } else if (combine && own.charAt(i) == 'x' && mode[i - 2] == 'r') {
        mode[i] = 'x';
      }
    }
    // Some file systems give all files the same rights, and refuse to set any.
    if (!own.equals(String.valueOf(mode))) {
      view.setPermissions(PosixFilePermissions.fromString(String.valueOf(mode)));
    }
  }
}
