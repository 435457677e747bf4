package io.github.fastfields.agent;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * The agent's jar as it was at start-up. Classes load from it for as long as the JVM runs, and an
 * upgrade may overwrite the file meanwhile. The JDK's ZipFile can only read from a file.
 */
final class JarSnapshot {
  /** A larger jar is an application's, with the agent inside. */
  private static final int SIZE_LIMIT = 8 << 20;

  // The records of the zip format.
  private static final int END_SIZE = 22;
  private static final int END_SIGNATURE = 0x06054b50;
  private static final int ENTRY_SIZE = 46;
  private static final int LOCAL_SIZE = 30;
  private static final int STORED = 0;

  private final byte[] zip;

  /** Where each entry's record is in the directory. */
  private final Map<String, Integer> entries = new HashMap<>(2048);

  private final Inflater inflater = new Inflater(true);

  private JarSnapshot(byte[] zip, int directory, int end) {
    this.zip = zip;
    for (int at = directory;
        at < end;
        at += ENTRY_SIZE + two(zip, at + 28) + two(zip, at + 30) + two(zip, at + 32)) {
      entries.put(
          new String(zip, at + ENTRY_SIZE, two(zip, at + 28), StandardCharsets.ISO_8859_1), at);
    }
  }

  /** Null unless the file is a small, plain jar. */
  static @Nullable JarSnapshot of(File file) throws IOException {
    if (file.length() > SIZE_LIMIT) {
      return null;
    }
    byte[] zip;
    try (InputStream in = new FileInputStream(file)) {
      zip = in.readAllBytes();
    }
    int end = zip.length - END_SIZE;
    boolean isPlain =
        end > 0
            && four(zip, end) == END_SIGNATURE
            && four(zip, end + 12) + four(zip, end + 16) == end;
    return isPlain ? new JarSnapshot(zip, four(zip, end + 16), end) : null;
  }

  synchronized byte @Nullable [] read(String name) throws IOException {
    Integer entry = entries.get(name);
    if (entry == null) {
      return null;
    }
    int local = four(zip, entry + 42);
    int data = local + LOCAL_SIZE + two(zip, local + 26) + two(zip, local + 28);
    int size = four(zip, entry + 24);
    if (two(zip, entry + 10) == STORED) {
      return Arrays.copyOfRange(zip, data, data + size);
    }
    byte[] bytes = new byte[size];
    inflater.reset();
    inflater.setInput(zip, data, four(zip, entry + 20) + 1);
    try {
      if (inflater.inflate(bytes) == size) {
        return bytes;
      }
    } catch (DataFormatException e) {
      throw new IOException(name + " is damaged", e);
    }
    throw new IOException(name + " is cut short");
  }

  private static int two(byte[] zip, int at) {
    return (zip[at] & 0xFF) | (zip[at + 1] & 0xFF) << 8;
  }

  private static int four(byte[] zip, int at) {
    return two(zip, at) | two(zip, at + 2) << 16;
  }
}
