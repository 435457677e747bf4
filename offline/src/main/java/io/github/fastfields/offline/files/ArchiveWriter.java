package io.github.fastfields.offline.files;

import static io.github.fastfields.offline.files.ZipDirectory.IN_ZIP64;
import static io.github.fastfields.offline.files.ZipDirectory.ZIP64_END;
import static io.github.fastfields.offline.files.ZipDirectory.ZIP64_END_SIZE;
import static io.github.fastfields.offline.files.ZipDirectory.ZIP64_LOCATOR;
import static io.github.fastfields.offline.files.ZipDirectory.ZIP64_LOCATOR_SIZE;
import static io.github.fastfields.offline.files.ZipRecord.VERSION_ZIP64;
import static java.util.zip.ZipEntry.ENDHDR;
import static java.util.zip.ZipEntry.ENDSIG;

import io.github.fastfields.offline.files.ZipDirectory.Entry;
import io.github.fastfields.offline.files.ZipRecord.Packed;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Writes an archive with changes, once. Other entries are copied still packed, and in their order;
 * added ones come last.
 */
public final class ArchiveWriter implements Spool.Content {
  private static final int NARROW_COUNT = 0xFFFF;

  private final Archive archive;
  private final Changes changes;
  private final Map<String, Packed> packed = new LinkedHashMap<>();
  private final List<byte[]> directory = new ArrayList<>();
  private long position;

  public ArchiveWriter(Archive archive, Changes changes, Spool spool) throws IOException {
    this.archive = archive;
    this.changes = changes;
    for (Map.Entry<String, Region> change : changes.contents().entrySet()) {
      String name = change.getKey();
      // Launchers read a nested jar in place, which takes a stored one.
      boolean deflate =
          archive.names().contains(name)
              ? archive.entry(name).deflated()
              : !EntryNames.isArchive(name);
      packed.put(name, pack(change.getValue(), deflate, spool));
    }
  }

  private static Packed pack(Region content, boolean deflate, Spool spool) throws IOException {
    CRC32 checksum = new CRC32();
    content.copyTo(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
    Region data = deflate ? spool.add(out -> deflate(content, out)) : content;
    return new Packed(data, deflate, (int) checksum.getValue(), content.length());
  }

  private static void deflate(Region content, OutputStream out) throws IOException {
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try {
      DeflaterOutputStream packing = new DeflaterOutputStream(out, deflater);
      content.copyTo(packing);
      packing.finish();
    } finally {
      deflater.end();
    }
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    // Positions include a launch script: the JDK reads zip64 behind one in no other form.
    copy(archive.directory().prefix(), out);
    for (Entry entry : archive.directory().entries()) {
      if (!changes.removes(entry.name())) {
        Archive.Local local = archive.local(entry);
        Packed unchanged = new Packed(local.data(), entry.deflated(), entry.crc(), entry.size());
        Packed content = packed.getOrDefault(entry.name(), unchanged);
        ZipRecord headers = new ZipRecord(archive.centralRecord(entry), content);
        writeEntry(headers, local.extra().bytes(), content, out);
      }
    }
    for (Map.Entry<String, Packed> added : packed.entrySet()) {
      if (!archive.names().contains(added.getKey())) {
        Packed content = added.getValue();
        writeEntry(ZipRecord.added(added.getKey(), content), new byte[0], content, out);
      }
    }
    writeDirectory(out);
  }

  private void writeEntry(ZipRecord headers, byte[] extra, Packed content, OutputStream out)
      throws IOException {
    directory.add(headers.central(position));
    write(headers.local(extra), out);
    copy(content.data(), out);
  }

  private void writeDirectory(OutputStream out) throws IOException {
    long start = position;
    for (byte[] central : directory) {
      write(central, out);
    }
    long size = position - start;
    if (directory.size() >= NARROW_COUNT || position >= IN_ZIP64) {
      ByteBuffer wide = ZipRecord.buffer(ZIP64_END_SIZE + ZIP64_LOCATOR_SIZE);
      wide.putInt(ZIP64_END).putLong(ZIP64_END_SIZE - Integer.BYTES - Long.BYTES);
      wide.putShort(VERSION_ZIP64).putShort(VERSION_ZIP64).putInt(0).putInt(0);
      wide.putLong(directory.size()).putLong(directory.size()).putLong(size).putLong(start);
      write(wide.putInt(ZIP64_LOCATOR).putInt(0).putLong(position).putInt(1), out);
    }
    short count = (short) Math.min(directory.size(), NARROW_COUNT);
    Region comment = archive.directory().comment();
    ByteBuffer end = ZipRecord.buffer(ENDHDR).putInt((int) ENDSIG).putInt(0);
    end.putShort(count).putShort(count).putInt((int) size).putInt((int) Math.min(start, IN_ZIP64));
    write(end.putShort((short) comment.length()), out);
    copy(comment, out);
  }

  private void write(ByteBuffer filled, OutputStream out) throws IOException {
    write(ZipRecord.bytesOf(filled, filled.position()), out);
  }

  private void write(byte[] bytes, OutputStream out) throws IOException {
    out.write(bytes);
    position += bytes.length;
  }

  private void copy(Region region, OutputStream out) throws IOException {
    region.copyTo(out);
    position += region.length();
  }
}
