package io.github.fastfields.offline.files;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** A stretch of an open file. Reading one moves no position, so regions may share a channel. */
public record Region(FileChannel channel, long start, long length) {
  private static final int CHUNK = 64 * 1024;

  Region slice(long offset, long size) throws EOFException {
    if (offset < 0 || size < 0 || size > length - offset) {
      throw new EOFException("data is missing");
    }
    return new Region(channel, start + offset, size);
  }

  /** A part of this region, in the byte order of zip files. */
  public ByteBuffer read(long offset, int size) throws IOException {
    byte[] bytes = new byte[size];
    slice(offset, size).open().readNBytes(bytes, 0, size);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public byte[] bytes() throws IOException {
    return read(0, Math.toIntExact(length)).array();
  }

  public void copyTo(OutputStream out) throws IOException {
    for (long done = 0; done < length; done += CHUNK) {
      out.write(read(done, (int) Math.min(CHUNK, length - done)).array());
    }
  }

  public InputStream open() {
    return new InputStream() {
      private long done;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] into, int offset, int wanted) throws IOException {
        if (done == length) {
          return -1;
        }
        int size = (int) Math.min(Math.min(wanted, CHUNK), length - done);
        int count = channel.read(ByteBuffer.wrap(into, offset, size), start + done);
        if (count < 0) {
          throw new EOFException("the file shrank while it was read");
        }
        done += count;
        return count;
      }
    };
  }
}
