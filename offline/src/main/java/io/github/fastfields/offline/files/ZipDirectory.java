package io.github.fastfields.offline.files;

import static java.lang.Integer.toUnsignedLong;
import static java.lang.Short.toUnsignedInt;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.zip.ZipEntry.CENCOM;
import static java.util.zip.ZipEntry.CENCRC;
import static java.util.zip.ZipEntry.CENEXT;
import static java.util.zip.ZipEntry.CENFLG;
import static java.util.zip.ZipEntry.CENHDR;
import static java.util.zip.ZipEntry.CENHOW;
import static java.util.zip.ZipEntry.CENLEN;
import static java.util.zip.ZipEntry.CENNAM;
import static java.util.zip.ZipEntry.CENOFF;
import static java.util.zip.ZipEntry.CENSIG;
import static java.util.zip.ZipEntry.CENSIZ;
import static java.util.zip.ZipEntry.DEFLATED;
import static java.util.zip.ZipEntry.ENDCOM;
import static java.util.zip.ZipEntry.ENDHDR;
import static java.util.zip.ZipEntry.ENDOFF;
import static java.util.zip.ZipEntry.ENDSIG;
import static java.util.zip.ZipEntry.ENDSIZ;
import static java.util.zip.ZipEntry.LOCSIG;
import static java.util.zip.ZipEntry.STORED;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;

/**
 * The central directory of a zip file (APPNOTE 4.3). {@code java.util.zip} does not tell where an
 * entry or a launch script lies, and copying them as they are takes that.
 *
 * @param prefix what stands before the first entry
 */
record ZipDirectory(Region prefix, List<Entry> entries, Region comment) {
  static final int ZIP64_END = 0x06064b50;
  static final int ZIP64_END_SIZE = 56;
  static final int ZIP64_LOCATOR = 0x07064b50;
  static final int ZIP64_LOCATOR_SIZE = 20;
  static final short ZIP64_EXTRA = 1;

  /** Stands in a 32-bit field whose value is in the zip64 form. */
  static final long IN_ZIP64 = 0xFFFFFFFFL;

  private static final int ENCRYPTED = 1;
  private static final int ZIP64_END_DIRECTORY_SIZE = 40;
  private static final int ZIP64_END_DIRECTORY_OFFSET = 48;

  /** Positions count from the start of the file, launch script included. */
  record Entry(
      String name,
      boolean deflated,
      int crc,
      long size,
      long packedSize,
      long localAt,
      long centralAt,
      int centralSize) {}

  static ZipDirectory read(Region file, String origin) throws IOException {
    int tailSize = (int) Math.min(file.length(), ENDHDR + 0xFFFF);
    long tailAt = file.length() - tailSize;
    ByteBuffer tail = file.read(tailAt, tailSize);
    for (int at = tailSize - ENDHDR; at >= 0; at--) {
      if (tail.getInt(at) != ENDSIG) {
        continue;
      }
      long end = tailAt + at;
      long size = toUnsignedLong(tail.getInt(at + ENDSIZ));
      long offset = toUnsignedLong(tail.getInt(at + ENDOFF));
      int commentSize = toUnsignedInt(tail.getShort(at + ENDCOM));
      long zip64At = end - ZIP64_LOCATOR_SIZE - ZIP64_END_SIZE;
      boolean zip64 = holds(file, zip64At, ZIP64_END);
      if (zip64) {
        ByteBuffer wide = file.read(zip64At, ZIP64_END_SIZE);
        size = wide.getLong(ZIP64_END_DIRECTORY_SIZE);
        offset = wide.getLong(ZIP64_END_DIRECTORY_OFFSET);
      }
      long start = (zip64 ? zip64At : end) - size;
      long shift = start - offset;
      // A cut-off jar may end in a stored one, which would pass for a zip behind a script.
      boolean behindScript =
          shift > 0
              && !holds(file, 0, LOCSIG)
              && (at + ENDHDR + commentSize == tailSize || !hasEntryBefore(file, shift));
      if ((shift == 0 || behindScript) && (size == 0 || holds(file, start, CENSIG))) {
        List<Entry> entries = entries(file.slice(start, size), start, shift, origin);
        long first = entries.stream().mapToLong(Entry::localAt).min().orElse(start);
        return new ZipDirectory(
            file.slice(0, first), entries, file.slice(end + ENDHDR, commentSize));
      }
    }
    throw new ZipException(holds(file, 0, LOCSIG) ? "it is cut short" : "it is not a zip archive");
  }

  /** Tells a jar with bytes after its end, which Java runs, from a cut-off one behind a script. */
  private static boolean hasEntryBefore(Region file, long end) throws IOException {
    InputStream in = new BufferedInputStream(file.slice(0, Math.min(end, file.length())).open());
    int last = 0;
    for (int next; last != LOCSIG && (next = in.read()) >= 0; ) {
      last = (last >>> Byte.SIZE) | (next << (Integer.SIZE - Byte.SIZE));
    }
    return last == LOCSIG;
  }

  private static boolean holds(Region file, long at, long signature) throws IOException {
    return at >= 0 && at <= file.length() - 4 && file.read(at, 4).getInt() == signature;
  }

  private static List<Entry> entries(Region directory, long start, long shift, String origin)
      throws IOException {
    if (directory.length() > Limits.DIRECTORY_BYTES) {
      int limit = Limits.DIRECTORY_BYTES / Limits.MIB;
      throw Limits.passed(origin, "its list of entries is larger than " + limit + " MiB");
    }
    List<Entry> entries = new ArrayList<>();
    InputStream in = new BufferedInputStream(directory.open());
    long at = start;
    while (at < start + directory.length()) {
      if (entries.size() == Limits.ENTRIES) {
        throw Limits.passed(origin, "it has more than " + Limits.ENTRIES + " entries");
      }
      Entry entry = entry(in, at, shift);
      entries.add(entry);
      at += entry.centralSize();
    }
    return entries;
  }

  private static Entry entry(InputStream in, long at, long shift) throws IOException {
    ByteBuffer header = next(in, CENHDR);
    if (header.getInt(0) != CENSIG) {
      throw new ZipException("its list of entries is damaged");
    }
    ByteBuffer nameBytes = next(in, toUnsignedInt(header.getShort(CENNAM)));
    ByteBuffer extra = next(in, toUnsignedInt(header.getShort(CENEXT)));
    ByteBuffer comment = next(in, toUnsignedInt(header.getShort(CENCOM)));
    String name = UTF_8.decode(nameBytes).toString();
    int method = header.getShort(CENHOW);
    if ((header.getShort(CENFLG) & ENCRYPTED) != 0 || (method != STORED && method != DEFLATED)) {
      throw new ZipException(name + " is encrypted, or packed in a way that Java cannot read");
    }
    ByteBuffer zip64 = zip64Block(extra);
    try {
      return new Entry(
          name,
          method == DEFLATED,
          header.getInt(CENCRC),
          widened(header.getInt(CENLEN), zip64),
          widened(header.getInt(CENSIZ), zip64),
          widened(header.getInt(CENOFF), zip64) + shift,
          at,
          CENHDR + nameBytes.limit() + extra.limit() + comment.limit());
    } catch (BufferUnderflowException missing) {
      throw new ZipException("the zip64 sizes of " + name + " are missing");
    }
  }

  private static long widened(int narrow, ByteBuffer zip64) {
    long value = toUnsignedLong(narrow);
    return value == IN_ZIP64 ? zip64.getLong() & Long.MAX_VALUE : value;
  }

  /** The zip64 values of an extra field: from the position to the limit, and none if absent. */
  static ByteBuffer zip64Block(ByteBuffer extra) {
    ByteBuffer block = extra.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    while (block.remaining() >= 4) {
      short id = block.getShort();
      int size = toUnsignedInt(block.getShort());
      int end = Math.min(block.limit(), block.position() + size);
      if (id == ZIP64_EXTRA) {
        return block.limit(end);
      }
      block.position(end);
    }
    return block.limit(0);
  }

  private static ByteBuffer next(InputStream in, int size) throws IOException {
    byte[] bytes = new byte[size];
    if (in.readNBytes(bytes, 0, size) < size) {
      throw new ZipException("its list of entries is cut short");
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
