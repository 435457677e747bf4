package io.github.fastfields.offline.files;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import java.util.jar.Manifest;

/** A folder or an archive, as named entries to read. */
public interface Container extends Closeable {
  /** What reports and errors call it. */
  String origin();

  /** The names of its files, in a fixed order. */
  Set<String> names();

  long size(String name) throws IOException;

  /** The whole of an entry, which must be within {@link Limits#CLASS_BYTES}. */
  byte[] read(String name) throws IOException;

  /** The start of an entry of any size. */
  byte[] peek(String name, int count) throws IOException;

  /**
   * Whether the classes under {@code META-INF/versions} count. A folder's do, since it gets its
   * manifest only when it is packed.
   */
  default boolean isMultiRelease() throws IOException {
    return !(this instanceof Archive)
        || "true".equalsIgnoreCase(manifest().getMainAttributes().getValue("Multi-Release"));
  }

  /** A copy to edit. It is empty if there is none, or none that the JVM would accept. */
  default Manifest manifest() throws IOException {
    if (!names().contains(EntryNames.MANIFEST)) {
      return new Manifest();
    }
    byte[] text = read(EntryNames.MANIFEST);
    try {
      return new Manifest(new ByteArrayInputStream(text));
    } catch (IOException malformed) {
      return new Manifest();
    }
  }
}
