package io.github.fastfields.offline.files;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.fastfields.report.text.FileErrors;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One temporary file that holds whatever waits to be written, so that the heap does not. */
public final class Spool implements Closeable {
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Path folder;
  private @Nullable FileChannel channel;

  /** The file is made in {@code folder} when it is first needed. */
  public Spool(Path folder) {
    this.folder = folder;
  }

  public static Spool temporary() {
    return new Spool(Path.of(System.getProperty("java.io.tmpdir")));
  }

  public Region add(byte[] bytes) throws IOException {
    return add(out -> out.write(bytes));
  }

  /** The content may read earlier regions as it is written, but must not add any. */
  public Region add(Content content) throws IOException {
    if (channel == null) {
      channel = open();
    }
    long start = channel.position();
    OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
    content.writeTo(out);
    out.flush();
    return new Region(channel, start, channel.position() - start);
  }

  private FileChannel open() throws FileProblem {
    try {
      return FileChannel.open(
          Files.createTempFile(folder, "fastfields", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException problem) {
      throw new FileProblem(
          folder,
          "a temporary file cannot be made there ("
              + FileErrors.causeOf(problem)
              + "); make it writable, or give java another -Djava.io.tmpdir");
    }
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }
}
