package io.github.fastfields.offline.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.zip.ZipEntry.DEFLATED;
import static java.util.zip.ZipEntry.STORED;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.compress.archivers.zip.Zip64ExtendedInformationExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipShort;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * Writes an archive with changes. Other entries are copied still packed, and in their order; added
 * ones come last.
 */
public record ArchiveWriter(Archive archive, Changes changes) implements Spool.Content {
  /** The date that reproducible builds use. A zip file's times are local ones. */
  public static final LocalDateTime FIXED_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

  @Override
  public void writeTo(OutputStream out) throws IOException {
    ZipArchiveOutputStream zip = new ZipArchiveOutputStream(out);
    zip.setComment(archive.comment());
    // Positions then include a launch script: the JDK reads zip64 behind one in no other form.
    Region script = archive.launchScript();
    InputStream in = script.open();
    for (long left = script.length(); left > 0; left -= Limits.MIB) {
      zip.writePreamble(in.readNBytes(Limits.MIB));
    }
    try (ZipFile source = archive.withLocalHeaders()) {
      for (ZipArchiveEntry entry : Collections.list(source.getEntries())) {
        copy(source, entry, zip);
      }
    }
    for (Map.Entry<String, Region> change : changes.contents().entrySet()) {
      String name = change.getKey();
      if (!archive.names().contains(name)) {
        ZipArchiveEntry added = new ZipArchiveEntry(name);
        added.setTime(FIXED_TIME.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli());
        // Launchers read a nested jar in place, which takes a stored one.
        added.setMethod(EntryNames.isArchive(name) ? STORED : DEFLATED);
        pack(added, name, change.getValue()::copyTo, zip);
      }
    }
    zip.finish();
  }

  private void copy(ZipFile source, ZipArchiveEntry entry, ZipArchiveOutputStream zip)
      throws IOException {
    String name = Archive.nameOf(entry);
    if (!Arrays.equals(name.getBytes(UTF_8), entry.getRawName())) {
      String cause = "the name " + name + " is not in UTF-8, as Java needs it";
      throw new FileProblem(archive.origin(), cause + "; pack the archive again with jar");
    }
    Region changed = changes.contents().get(name);
    if (changes.removes(name)) {
      return;
    } else if (changed != null) {
      pack(entry, name, changed::copyTo, zip);
    } else if (name.contains("\\")) {
      // A raw copy would get slashes in its name.
      pack(entry, name, out -> archive.unpack(source, entry, out), zip);
    } else {
      zip.addRawArchiveEntry(entry, source.getRawInputStream(entry));
    }
  }

  private static void pack(
      ZipArchiveEntry like, String exactName, Spool.Content content, ZipArchiveOutputStream zip)
      throws IOException {
    ZipArchiveEntry entry =
        new ZipArchiveEntry(like) {
          @Override
          public String getName() {
            return exactName;
          }
        };
    // The sizes in it are the old content's.
    ZipShort zip64 = new Zip64ExtendedInformationExtraField().getHeaderId();
    if (entry.getExtraField(zip64) != null) {
      entry.removeExtraField(zip64);
    }
    // A stored entry's header comes first and holds both.
    CRC32 checksum = new CRC32();
    CountingOutputStream size = new CountingOutputStream(OutputStream.nullOutputStream());
    content.writeTo(new CheckedOutputStream(size, checksum));
    entry.setCrc(checksum.getValue());
    entry.setSize(size.getByteCount());
    zip.putArchiveEntry(entry);
    content.writeTo(zip);
    zip.closeArchiveEntry();
  }
}
