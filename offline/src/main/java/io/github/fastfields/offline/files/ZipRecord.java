package io.github.fastfields.offline.files;

import static io.github.fastfields.offline.files.ZipDirectory.IN_ZIP64;
import static io.github.fastfields.offline.files.ZipDirectory.ZIP64_EXTRA;
import static java.lang.Short.toUnsignedInt;
import static java.nio.charset.StandardCharsets.UTF_8;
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
import static java.util.zip.ZipEntry.CENTIM;
import static java.util.zip.ZipEntry.CENVEM;
import static java.util.zip.ZipEntry.CENVER;
import static java.util.zip.ZipEntry.DEFLATED;
import static java.util.zip.ZipEntry.LOCEXT;
import static java.util.zip.ZipEntry.LOCHDR;
import static java.util.zip.ZipEntry.LOCSIG;
import static java.util.zip.ZipEntry.LOCVER;
import static java.util.zip.ZipEntry.STORED;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** One entry's two headers. All but its sizes, checksum and position stay as they were. */
final class ZipRecord {
  /** An entry's bytes as they stand in an archive. */
  record Packed(Region data, boolean deflated, int crc, long size) {}

  static final short VERSION_ZIP64 = 45;

  private static final short VERSION_DEFLATE = 20;
  private static final int SIZES_FOLLOW_DATA = 1 << 3;
  private static final short NAME_IS_UTF8 = 1 << 11;

  /** 1 February 1980, the date that reproducible builds use, in MS-DOS form. */
  private static final int FIXED_TIME = (2 << 21) | (1 << 16);

  private final ByteBuffer header;
  private final byte[] name;
  private final byte[] extra;
  private final byte[] comment;
  private final Packed packed;
  private final boolean large;

  ZipRecord(ByteBuffer central, Packed packed) {
    byte[] all = bytesOf(central, central.capacity());
    int extraAt = CENHDR + toUnsignedInt(central.getShort(CENNAM));
    int commentAt = extraAt + toUnsignedInt(central.getShort(CENEXT));
    this.packed = packed;
    name = Arrays.copyOfRange(all, CENHDR, extraAt);
    extra = Arrays.copyOfRange(all, extraAt, commentAt);
    comment = Arrays.copyOfRange(all, commentAt, all.length);
    large = Math.max(packed.size(), packed.data().length()) >= IN_ZIP64;
    header = buffer(CENHDR).put(all, 0, CENHDR);
    header.putShort(CENFLG, (short) (header.getShort(CENFLG) & ~SIZES_FOLLOW_DATA));
    header.putShort(CENHOW, (short) (packed.deflated() ? DEFLATED : STORED));
    header.putInt(CENCRC, packed.crc());
    header.putInt(CENSIZ, (int) (large ? IN_ZIP64 : packed.data().length()));
    header.putInt(CENLEN, (int) (large ? IN_ZIP64 : packed.size()));
    if (large) {
      header.putShort(CENVER, VERSION_ZIP64);
    }
  }

  static ZipRecord added(String name, Packed packed) {
    byte[] text = name.getBytes(UTF_8);
    ByteBuffer central = buffer(CENHDR + text.length).putInt((int) CENSIG).put(CENHDR, text);
    central.putShort(CENVEM, VERSION_DEFLATE).putShort(CENVER, VERSION_DEFLATE);
    central.putShort(CENFLG, NAME_IS_UTF8).putInt(CENTIM, FIXED_TIME);
    return new ZipRecord(central.putShort(CENNAM, (short) text.length), packed);
  }

  byte[] local(byte[] localExtra) {
    byte[] fields = withZip64(localExtra, sizes());
    return buffer(LOCHDR + name.length + fields.length)
        .putInt((int) LOCSIG)
        // From the version to the length of the name, the two headers have one layout.
        .put(header.slice(CENVER, LOCEXT - LOCVER))
        .putShort((short) fields.length)
        .put(name)
        .put(fields)
        .array();
  }

  byte[] central(long localAt) {
    long[] wide = sizes();
    if (localAt >= IN_ZIP64) {
      wide = Arrays.copyOf(wide, wide.length + 1);
      wide[wide.length - 1] = localAt;
    }
    byte[] fields = withZip64(extra, wide);
    return buffer(CENHDR + name.length + fields.length + comment.length)
        .put(header.slice(0, CENHDR))
        .putShort(CENEXT, (short) fields.length)
        .putInt(CENOFF, (int) Math.min(localAt, IN_ZIP64))
        .put(name)
        .put(fields)
        .put(comment)
        .array();
  }

  private long[] sizes() {
    return large ? new long[] {packed.size(), packed.data().length()} : new long[0];
  }

  /** The extra field with {@code values} in place of the zip64 values that it had, if any. */
  private static byte[] withZip64(byte[] extra, long[] values) {
    ByteBuffer old = ZipDirectory.zip64Block(ByteBuffer.wrap(extra));
    ByteBuffer fields = buffer(extra.length + 4 + values.length * Long.BYTES);
    if (values.length > 0) {
      fields.putShort(ZIP64_EXTRA).putShort((short) (values.length * Long.BYTES));
      Arrays.stream(values).forEach(fields::putLong);
    }
    fields.put(extra, 0, Math.max(0, old.position() - 4));
    fields.put(extra, old.limit(), extra.length - old.limit());
    return bytesOf(fields, fields.position());
  }

  static byte[] bytesOf(ByteBuffer buffer, int count) {
    byte[] bytes = new byte[count];
    buffer.get(0, bytes);
    return bytes;
  }

  static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
