package io.github.fastfields.report.model;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Tells copies of a jar from other jars of the same name, by length and CRC-32. An archive's
 * directory has both for a nested jar, so that gets the same checksum as its unpacked copy.
 */
final class JarChecksum {
  /** As in {@code a.war!/lib/b.jar}, and Spring Boot's {@code jar:nested:/a.jar/!lib/b.jar!/}. */
  private static final Pattern NESTED =
      Pattern.compile("(?:jar:\\w+:)?(.+?)(?:!/|/!)([^!]+)(?:!/)?");

  private JarChecksum() {}

  /** Null if the origin is a folder, or cannot be read. */
  static @Nullable String of(String origin) {
    Matcher nested = NESTED.matcher(origin);
    try {
      if (new File(origin).isFile()) {
        try (CheckedInputStream in =
            new CheckedInputStream(new FileInputStream(origin), new CRC32())) {
          return format(
              in.transferTo(OutputStream.nullOutputStream()), in.getChecksum().getValue());
        }
      }
      if (nested.matches() && new File(nested.group(1)).isFile()) {
        try (ZipFile outer = new ZipFile(nested.group(1))) {
          ZipEntry jar = outer.getEntry(nested.group(2));
          return jar == null || jar.isDirectory() ? null : format(jar.getSize(), jar.getCrc());
        }
      }
      return null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  private static String format(long length, long crc) {
    return length + "-" + Long.toHexString(crc);
  }
}
