package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.transformers.UsageException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * The record of which files fastfields wrote in a folder, and with what content. Only those may be
 * replaced or deleted, and only while they still have that content.
 *
 * <p>The record is a text file with a fingerprint and a name on each line. A line is appended
 * before its file is written, so a run that is killed leaves no file that the next one would
 * refuse. The agent uses this class while the JVM loads another, and before {@code main}. So it has
 * no lambda, no MessageDigest and no NIO channel: those two make the JDK read its security and
 * network properties for good.
 */
public final class WrittenFiles {
  private static final String FOLDER = "folder";

  private final Path folder;
  private final Path record;
  private final Set<String> lines = new LinkedHashSet<>();

  /** Reads the record that lies in the folder itself. Neither need exist. */
  public WrittenFiles(Path folder) throws IOException {
    this(folder, folder.resolve(OwnFiles.RECORD));
  }

  WrittenFiles(Path folder, Path record) throws IOException {
    this.folder = folder;
    this.record = record;
    read();
  }

  private void read() throws IOException {
    if (Files.exists(record, NOFOLLOW_LINKS)) {
      if (!Files.isRegularFile(record, NOFOLLOW_LINKS)) {
        throw new IOException(record + " is a link or a folder");
      }
      try (InputStream in = new FileInputStream(record.toFile())) {
        for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
          lines.add(line.strip());
        }
      }
    }
  }

  /**
   * Writes one file, unless that would lose something.
   *
   * @param name relative to the folder, with slashes
   * @return false if another file has that name, which then stays as it is
   */
  public synchronized boolean write(String name, byte[] bytes) throws IOException {
    Path file = folder.resolve(name);
    if (Files.exists(file, NOFOLLOW_LINKS) && !isOurs(name)) {
      // Another JVM may have written it since the record was read.
      read();
      if (!isOurs(name)) {
        return false;
      }
    }
    replace(name, bytes);
    return true;
  }

  /**
   * Deletes one file, unless that would lose something.
   *
   * @return false if something of that name stays
   */
  public synchronized boolean delete(String name) throws IOException {
    Path file = folder.resolve(name);
    if (Files.isRegularFile(file, NOFOLLOW_LINKS) && isOurs(name)) {
      Files.delete(file);
    }
    return !Files.exists(file, NOFOLLOW_LINKS);
  }

  /** Records and writes a file whose present content the caller knows to be saved. */
  void replace(String name, byte[] bytes) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.add(bytes, bytes.length);
    append(Set.of(line(fingerprint.toString(), name)));
    Replacement.write(folder.resolve(name), bytes);
  }

  /** Whether fastfields wrote this file or folder, and it has not changed. It writes no links. */
  boolean isOurs(String name) throws IOException {
    return lines.contains(line(fingerprintOf(folder.resolve(name)), name));
  }

  /** Names a file that must not be replaced, under the name that the user gave its folder. */
  UsageException refusal(Path given, String name) {
    String cause =
        names().contains(name)
            ? "it has changed since fastfields wrote it"
            : "there is no record that fastfields wrote it";
    return new UsageException(
        "%s would be replaced, but %s; move or delete it, or write elsewhere"
            .formatted(given.resolve(name), cause));
  }

  /** Records the files of these names in {@code staged}, which are about to be moved here. */
  void expect(Path staged, Iterable<String> names) throws IOException {
    Set<String> added = new LinkedHashSet<>();
    for (String name : names) {
      added.add(line(fingerprintOf(staged.resolve(name)), name));
    }
    append(added);
  }

  /** The names in the record, whatever has become of their files. */
  Set<String> names() {
    Set<String> names = new TreeSet<>();
    for (String line : lines) {
      if (line.matches("\\S+ ([^% ]|%\\p{XDigit}{2})+")) {
        names.add(URLDecoder.decode(line.substring(line.indexOf(' ') + 1), UTF_8));
      }
    }
    return names;
  }

  /** Drops the lines of files that have been replaced, changed or deleted. */
  void forgetTheRest() throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names()) {
      String line = line(fingerprintOf(folder.resolve(name)), name);
      if (lines.contains(line)) {
        text.append(line).append('\n');
      }
    }
    if (!lines.isEmpty()) {
      Replacement.write(record, text.toString().getBytes(UTF_8));
    }
  }

  private void append(Set<String> added) throws IOException {
    if (lines.addAll(added)) {
      Replacement.makeFolderOf(record);
      byte[] text = (String.join("\n", added) + "\n").getBytes(UTF_8);
      try (OutputStream out = new FileOutputStream(record.toFile(), true)) {
        out.write(text);
      }
    }
  }

  /** Escaped, since a file's name may hold a line break. */
  private static String line(String fingerprint, String name) {
    return fingerprint + " " + URLEncoder.encode(name, UTF_8).replace("%2F", "/");
  }

  private static String fingerprintOf(Path file) throws IOException {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return Files.isDirectory(file, NOFOLLOW_LINKS) ? FOLDER : "none";
    }
    Fingerprint fingerprint = new Fingerprint();
    byte[] buffer = new byte[16 * 1024];
    try (InputStream in = new FileInputStream(file.toFile())) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        fingerprint.add(buffer, count);
      }
    }
    return fingerprint.toString();
  }

  /** The size and two independent checksums. It guards against accidents, not against forgery. */
  private static final class Fingerprint {
    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();
    private long size;

    void add(byte[] bytes, int count) {
      first.update(bytes, 0, count);
      second.update(bytes, 0, count);
      size += count;
    }

    @Override
    public String toString() {
      return size + ":" + Long.toHexString(first.getValue() << Integer.SIZE | second.getValue());
    }
  }
}
