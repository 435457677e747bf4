package io.github.fastfields.offline.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.zip.ZipEntry.DEFLATED;
import static java.util.zip.ZipEntry.STORED;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** A zip archive: a file of its own, or a part of another archive. */
public final class Archive implements Container {
  private static final int BUFFER = 32 * 1024;

  private final String origin;
  private final Region file;
  private final Closeable owned;
  private final ZipEnd end;
  private final ZipFile zip;
  private final Map<String, ZipArchiveEntry> files = new LinkedHashMap<>();

  private Archive(String origin, Region file, Closeable owned) throws IOException {
    this.origin = origin;
    this.file = file;
    this.owned = owned;
    end = ZipEnd.of(file);
    Limits.checkDirectory(origin, end.entries(), end.directoryBytes());
    zip = parse(end.body(), false);
    List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
    Limits.checkDirectory(origin, entries.size(), 0);
    for (ZipArchiveEntry entry : entries) {
      String name = nameOf(entry);
      if (entry.getGeneralPurposeBit().usesEncryption()
          || (entry.getMethod() != STORED && entry.getMethod() != DEFLATED)) {
        throw new ZipException(name + " is encrypted, or packed in a way that Java cannot read");
      }
      // Of entries with one name, the JVM reads the last.
      if (!name.endsWith("/")) {
        files.put(name, entry);
      }
    }
    // Commons Compress stops in silence at a record that it does not recognise.
    if (entries.size() < end.entries()) {
      throw new ZipException("its list of entries is damaged");
    }
  }

  private static ZipFile parse(Region body, boolean localHeaders) throws ZipException {
    try {
      return ZipFile.builder()
          .setSeekableByteChannel(body.asChannel())
          .setUseUnicodeExtraFields(false)
          .setIgnoreLocalFileHeader(!localHeaders)
          .get();
    } catch (IOException | RuntimeException malformed) {
      Throwable cause = Objects.requireNonNullElse(malformed.getCause(), malformed);
      throw new ZipException("its list of entries is damaged (" + cause + ")");
    }
  }

  /** The name as the JVM reads it. Commons Compress turns backslashes into slashes. */
  static String nameOf(ZipArchiveEntry entry) {
    return new String(entry.getRawName(), UTF_8);
  }

  public static Archive open(Path path) throws IOException {
    FileChannel channel = FileChannel.open(path);
    try {
      return new Archive(path.toString(), new Region(channel, 0, channel.size()), channel);
    } catch (IOException problem) {
      channel.close();
      if (problem instanceof ZipException || problem instanceof EOFException) {
        boolean isTar = path.toString().matches("(?is).*\\.(tar|tar\\.gz|tgz)");
        String remedy =
            isTar
                ? "unpack it, and give the folder"
                : "give an intact jar, war, class file or folder";
        throw new FileProblem(path, problem.getMessage() + "; " + remedy);
      }
      throw problem;
    }
  }

  /**
   * Opens the content of another archive's entry.
   *
   * @throws ZipException if it is no archive
   */
  public static Archive nested(String origin, Region content) throws IOException {
    try {
      return new Archive(origin, content, () -> {});
    } catch (EOFException cutShort) {
      throw new ZipException(cutShort.getMessage());
    }
  }

  /** Opens a nested archive, which takes over the closing of this one. */
  public Archive enter(String name, Spool spool) throws IOException {
    return new Archive(origin + "!/" + name, content(name, spool), this);
  }

  /** An entry of any size: where it lies if it is stored, and otherwise unpacked into the spool. */
  public Region content(String name, Spool spool) throws IOException {
    ZipArchiveEntry entry = entry(name);
    if (entry.getMethod() == DEFLATED) {
      return spool.add(out -> unpack(zip, entry, out));
    }
    // Opening the entry finds where its data starts.
    peek(name, 0);
    return end.body().slice(entry.getDataOffset(), entry.getCompressedSize());
  }

  @Override
  public String origin() {
    return origin;
  }

  @Override
  public Set<String> names() {
    return files.keySet();
  }

  @Override
  public long size(String name) {
    return entry(name).getSize();
  }

  @Override
  public byte[] read(String name) throws IOException {
    Limits.checkSize(this, name);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) size(name));
    unpack(zip, entry(name), bytes);
    return bytes.toByteArray();
  }

  @Override
  public byte[] peek(String name, int count) throws IOException {
    try (InputStream in = zip.getInputStream(entry(name))) {
      return in.readNBytes(count);
    } catch (IOException | IllegalArgumentException problem) {
      throw damaged(name, problem);
    }
  }

  /** Commons Compress checks neither the size nor the checksum. */
  void unpack(ZipFile from, ZipArchiveEntry entry, OutputStream out) throws IOException {
    CRC32 checksum = new CRC32();
    byte[] buffer = new byte[(int) Math.min(BUFFER - 1, entry.getSize()) + 1];
    long total = 0;
    boolean writing = false;
    try (InputStream in = from.getInputStream(entry)) {
      for (int count; total <= entry.getSize() && (count = in.read(buffer)) >= 0; total += count) {
        checksum.update(buffer, 0, count);
        writing = true;
        out.write(buffer, 0, count);
        writing = false;
      }
      if (total != entry.getSize() || checksum.getValue() != entry.getCrc()) {
        throw new ZipException("its size or checksum is wrong");
      }
    } catch (IOException problem) {
      throw writing ? problem : damaged(nameOf(entry), problem);
    }
  }

  /** For a copy, which keeps each entry's local extra fields too. */
  ZipFile withLocalHeaders() throws FileProblem {
    try {
      return parse(end.body(), true);
    } catch (ZipException problem) {
      throw new FileProblem(origin, problem.getMessage() + "; get an intact copy");
    }
  }

  /** What stands before the first entry. */
  Region launchScript() throws IOException {
    long first =
        Collections.list(zip.getEntries()).stream()
            .mapToLong(ZipArchiveEntry::getLocalHeaderOffset)
            .min()
            .orElse(0);
    return file.slice(0, end.body().start() - file.start() + first);
  }

  String comment() {
    return end.comment();
  }

  long length() {
    return file.length();
  }

  ZipArchiveEntry entry(String name) {
    return Objects.requireNonNull(files.get(name), name);
  }

  private FileProblem damaged(String name, Exception cause) {
    return new FileProblem(
        origin, name + " is damaged (" + cause.getMessage() + "); get an intact copy");
  }

  @Override
  public void close() throws IOException {
    zip.close();
    owned.close();
  }
}
