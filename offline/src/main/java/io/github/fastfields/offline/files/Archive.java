package io.github.fastfields.offline.files;

import static java.lang.Short.toUnsignedInt;
import static java.util.zip.ZipEntry.LOCEXT;
import static java.util.zip.ZipEntry.LOCHDR;
import static java.util.zip.ZipEntry.LOCNAM;
import static java.util.zip.ZipEntry.LOCSIG;

import io.github.fastfields.offline.files.ZipDirectory.Entry;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A zip archive: a file of its own, or a part of another archive. */
public final class Archive implements Container {
  /** Where an entry's local extra field and its packed bytes lie. */
  record Local(Region extra, Region data) {}

  private static final int BUFFER = 32 * 1024;
  private static final int PEEK_BUFFER = 512;

  private final String origin;
  private final Region file;
  private final boolean ownsChannel;
  private final ZipDirectory directory;
  private final Map<String, Entry> files = new LinkedHashMap<>();
  private final Inflater inflater;

  private Archive(String origin, Region file, boolean ownsChannel) throws IOException {
    this.origin = origin;
    this.file = file;
    this.ownsChannel = ownsChannel;
    directory = ZipDirectory.read(file, origin);
    for (Entry entry : directory.entries()) {
      // Of entries with one name, the JVM reads the last.
      if (!entry.name().endsWith("/")) {
        files.put(entry.name(), entry);
      }
    }
    inflater = new Inflater(true);
  }

  public static Archive open(Path path) throws IOException {
    FileChannel channel = FileChannel.open(path);
    try {
      return new Archive(path.toString(), new Region(channel, 0, channel.size()), true);
    } catch (IOException problem) {
      channel.close();
      if (problem instanceof ZipException || problem instanceof EOFException) {
        String remedy = "give an intact jar, war, class file or folder";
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
      return new Archive(origin, content, false);
    } catch (EOFException cutShort) {
      throw new ZipException(cutShort.getMessage());
    }
  }

  /** An entry of any size: where it lies if it is stored, and otherwise unpacked into the spool. */
  public Region content(String name, Spool spool) throws IOException {
    Entry entry = entry(name);
    return entry.deflated() ? spool.add(out -> unpack(entry, out)) : local(entry).data();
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
    return entry(name).size();
  }

  @Override
  public byte[] read(String name) throws IOException {
    Limits.checkSize(this, name);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) size(name));
    unpack(entry(name), bytes);
    return bytes.toByteArray();
  }

  @Override
  public byte[] peek(String name, int count) throws IOException {
    try {
      return stream(entry(name), PEEK_BUFFER).readNBytes(count);
    } catch (ZipException | EOFException problem) {
      throw damaged(name, problem.getMessage());
    }
  }

  private void unpack(Entry entry, OutputStream out) throws IOException {
    CRC32 checksum = new CRC32();
    byte[] buffer = new byte[(int) Math.min(BUFFER - 1, entry.size()) + 1];
    long total = 0;
    try {
      InputStream in = stream(entry, buffer.length);
      for (int count; total <= entry.size() && (count = in.read(buffer)) >= 0; total += count) {
        checksum.update(buffer, 0, count);
        out.write(buffer, 0, count);
      }
    } catch (ZipException | EOFException problem) {
      throw damaged(entry.name(), problem.getMessage());
    }
    if (total != entry.size() || (int) checksum.getValue() != entry.crc()) {
      throw damaged(entry.name(), "its size or checksum is wrong");
    }
  }

  /** Holds nothing to close, and is valid until the next call. */
  private InputStream stream(Entry entry, int bufferSize) throws IOException {
    InputStream packed = local(entry).data().open();
    inflater.reset();
    return entry.deflated() ? new InflaterInputStream(packed, inflater, bufferSize) : packed;
  }

  Local local(Entry entry) throws IOException {
    try {
      ByteBuffer header = file.read(entry.localAt(), LOCHDR);
      if (header.getInt(0) != LOCSIG) {
        throw damaged(entry.name(), "its header is missing");
      }
      long extraAt = entry.localAt() + LOCHDR + toUnsignedInt(header.getShort(LOCNAM));
      Region extra = file.slice(extraAt, toUnsignedInt(header.getShort(LOCEXT)));
      return new Local(extra, file.slice(extraAt + extra.length(), entry.packedSize()));
    } catch (EOFException problem) {
      throw damaged(entry.name(), problem.getMessage());
    }
  }

  ByteBuffer centralRecord(Entry entry) throws IOException {
    return file.read(entry.centralAt(), entry.centralSize());
  }

  ZipDirectory directory() {
    return directory;
  }

  public long length() {
    return file.length();
  }

  Entry entry(String name) {
    return Objects.requireNonNull(files.get(name), name);
  }

  private FileProblem damaged(String name, @Nullable String cause) {
    return new FileProblem(origin, name + " is damaged (" + cause + "); get an intact copy");
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    if (ownsChannel) {
      file.channel().close();
    }
  }
}
