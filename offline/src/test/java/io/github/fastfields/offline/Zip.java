package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fastfields.offline.files.EntryNames;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Makes and reads archives with the JDK, as a judge that shares no code with ours. */
final class Zip {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final ZipOutputStream out = new ZipOutputStream(bytes);

  static Zip of(Map<String, byte[]> entries) {
    return new Zip().addAll("", entries);
  }

  static Zip withManifest(String... attributes) {
    String text = "Manifest-Version: 1.0\n" + String.join("\n", attributes) + "\n";
    return new Zip().add(EntryNames.MANIFEST, text);
  }

  Zip addAll(String prefix, Map<String, byte[]> entries) {
    entries.forEach((name, content) -> add(prefix + name, content));
    return this;
  }

  Zip add(String name, String text) {
    return add(name, text.getBytes(UTF_8));
  }

  Zip add(String name, byte[] content) {
    return add(name, content, entry -> {});
  }

  Zip add(String name, byte[] content, Consumer<ZipEntry> details) {
    ZipEntry entry = new ZipEntry(name);
    details.accept(entry);
    try {
      out.putNextEntry(entry);
      out.write(content);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return this;
  }

  Zip stored(String name, byte[] content) {
    CRC32 checksum = new CRC32();
    checksum.update(content);
    return add(
        name,
        content,
        entry -> {
          entry.setMethod(ZipEntry.STORED);
          entry.setSize(content.length);
          entry.setCrc(checksum.getValue());
        });
  }

  Zip comment(String text) {
    out.setComment(text);
    return this;
  }

  byte[] bytes() throws IOException {
    out.close();
    return bytes.toByteArray();
  }

  Path write(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes());
  }

  /** Reads by the central directory. */
  static Map<String, byte[]> read(Path file) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : zip.stream().toList()) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return entries;
  }

  /** Reads by the local headers, and verifies every checksum. */
  static Map<String, byte[]> read(byte[] archive) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(archive))) {
      for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
        entries.put(entry.getName(), in.readAllBytes());
      }
    }
    return entries;
  }

  static String text(Path file, String entry) throws IOException {
    return new String(read(file).get(entry), UTF_8);
  }
}
