package io.github.fastfields.offline.files;

import static java.lang.Integer.toUnsignedLong;
import static java.lang.Short.toUnsignedInt;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.zip.ZipEntry.CENSIG;
import static java.util.zip.ZipEntry.ENDCOM;
import static java.util.zip.ZipEntry.ENDHDR;
import static java.util.zip.ZipEntry.ENDOFF;
import static java.util.zip.ZipEntry.ENDSIG;
import static java.util.zip.ZipEntry.ENDSIZ;
import static java.util.zip.ZipEntry.ENDTOT;
import static java.util.zip.ZipEntry.LOCSIG;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.ZipException;

/**
 * What the end record of a zip file says (APPNOTE 4.3.14 to 4.3.16). Commons Compress does not tell
 * the comment, has no limit on entries, and takes a cut-off jar for the stored jar that it ends in.
 *
 * @param body the part of the file that the archive's positions count from, without the comment
 */
record ZipEnd(Region body, long entries, long directoryBytes, String comment) {
  private static final int ZIP64_END = 0x06064b50;
  private static final int ZIP64_END_SIZE = 56;
  private static final int ZIP64_ENTRIES = 32;
  private static final int ZIP64_LOCATOR = 0x07064b50;
  private static final int ZIP64_LOCATOR_SIZE = 20;

  static ZipEnd of(Region file) throws IOException {
    int tailSize = (int) Math.min(file.length(), ENDHDR + 0xFFFF);
    long tailAt = file.length() - tailSize;
    ByteBuffer tail = file.read(tailAt, tailSize);
    for (int at = tailSize - ENDHDR; at >= 0; at--) {
      if (tail.getInt(at) != ENDSIG) {
        continue;
      }
      long end = tailAt + at;
      long directoryEnd = end;
      long entries = toUnsignedInt(tail.getShort(at + ENDTOT));
      long size = toUnsignedLong(tail.getInt(at + ENDSIZ));
      long offset = toUnsignedLong(tail.getInt(at + ENDOFF));
      long locator = end - ZIP64_LOCATOR_SIZE;
      if (holds(file, locator, ZIP64_LOCATOR)) {
        // A launch script that was simply put in front has moved the record from where it is said
        // to be.
        long said = file.read(locator + Long.BYTES, Long.BYTES).getLong();
        directoryEnd = holds(file, said, ZIP64_END) ? said : locator - ZIP64_END_SIZE;
        ByteBuffer wide = file.read(directoryEnd + ZIP64_ENTRIES, 3 * Long.BYTES);
        entries = wide.getLong();
        size = wide.getLong();
        offset = wide.getLong();
      }
      long start = directoryEnd - size;
      long script = start - offset;
      int commentSize = toUnsignedInt(tail.getShort(at + ENDCOM));
      boolean behindScript =
          script > 0
              && !holds(file, 0, LOCSIG)
              && (at + ENDHDR + commentSize == tailSize || !hasEntryBefore(file, script));
      if ((script == 0 || behindScript) && (size == 0 || holds(file, start, CENSIG))) {
        String comment = new String(file.slice(end + ENDHDR, commentSize).bytes(), UTF_8);
        return new ZipEnd(file.slice(script, end + ENDHDR - script), entries, size, comment);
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
}
