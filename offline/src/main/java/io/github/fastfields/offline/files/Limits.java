package io.github.fastfields.offline.files;

import java.io.IOException;

/**
 * What one archive, with all that is nested in it, may cost. Sizes are checked as the archive
 * declares them, before anything is unpacked, and no entry is read past its declared size.
 */
public final class Limits {
  public static final int MIB = 1 << 20;
  public static final int CLASS_BYTES = 32 * MIB;
  private static final int DIRECTORY_BYTES = 64 * MIB;
  public static final int POM_BYTES = 4096;
  private static final int ENTRIES = 500_000;
  public static final int DEPTH = 8;

  private static final long TOTAL_BYTES = 8192L * MIB;
  private static final long CODE_BYTES = 256L * MIB;
  private static final int CODE_RATIO = 100;

  private final long codeLimit;
  private long total;
  private long code;

  private Limits(long fileSize) {
    codeLimit = CODE_BYTES + CODE_RATIO * fileSize;
  }

  /** Starts with an archive that is a file of its own. */
  public static Limits admitting(Archive file) throws IOException {
    Limits limits = new Limits(file.length());
    limits.admit(file, 0);
    return limits;
  }

  /** Counts an archive that lies inside {@code depth} others. */
  public void admit(Archive archive, int depth) throws IOException {
    if (depth > DEPTH) {
      throw passed(archive.origin(), "archives are nested more than " + DEPTH + " deep");
    }
    for (String name : archive.names()) {
      // Entries can overlap, so what is copied packed counts too.
      long declared = Math.max(archive.size(name), archive.entry(name).getCompressedSize());
      long size = Math.min(declared, TOTAL_BYTES + 1);
      total += size;
      if (EntryNames.isClass(name)) {
        checkSize(archive, name);
      }
      if (EntryNames.isClass(name) || EntryNames.isArchive(name)) {
        code += size;
      }
    }
    if (total > TOTAL_BYTES) {
      throw passed(archive.origin(), "it expands to more than " + TOTAL_BYTES / MIB + " MiB");
    }
    if (code > codeLimit) {
      String what = "its classes and nested archives expand to more than " + codeLimit / MIB;
      throw passed(archive.origin(), what + " MiB");
    }
  }

  static void checkDirectory(String origin, long entries, long bytes) throws FileProblem {
    if (entries > ENTRIES) {
      throw passed(origin, "it has more than " + ENTRIES + " entries");
    }
    if (bytes > DIRECTORY_BYTES) {
      throw passed(origin, "its list of entries is larger than " + DIRECTORY_BYTES / MIB + " MiB");
    }
  }

  /** For an entry that is read into memory. */
  static void checkSize(Container container, String name) throws IOException {
    if (container.size(name) > CLASS_BYTES) {
      throw passed(container.origin(), name + " is larger than " + CLASS_BYTES / MIB + " MiB");
    }
  }

  private static FileProblem passed(String origin, String what) {
    return new FileProblem(origin, what + ", which is the limit; leave it out, or split it");
  }
}
