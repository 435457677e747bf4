package io.github.fastfields.offline.files;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** A stretch of an open file. Reading one moves no position, so regions may share a channel. */
public record Region(FileChannel channel, long start, long length) {
  private static final int BUFFER = 16 * 1024;

  Region slice(long offset, long size) throws EOFException {
    if (offset < 0 || size < 0 || size > length - offset) {
      throw new EOFException("data is missing");
    }
    return new Region(channel, start + offset, size);
  }

  /** A part of this region, in the byte order of zip files. */
  ByteBuffer read(long offset, int size) throws IOException {
    return ByteBuffer.wrap(slice(offset, size).bytes()).order(ByteOrder.LITTLE_ENDIAN);
  }

  public byte[] bytes() throws IOException {
    return open().readNBytes(Math.toIntExact(length));
  }

  public void copyTo(OutputStream out) throws IOException {
    open().transferTo(out);
  }

  InputStream open() {
    return Channels.newInputStream(asChannel());
  }

  /** Buffered, since Commons Compress reads an entry's record a few bytes at a time. */
  SeekableByteChannel asChannel() {
    return new SeekableByteChannel() {
      private final ByteBuffer buffer =
          ByteBuffer.allocate((int) Math.min(BUFFER, length)).limit(0);
      private long bufferAt;
      private long position;

      @Override
      public int read(ByteBuffer into) throws IOException {
        if (position >= length) {
          return -1;
        }
        if (position < bufferAt || position >= bufferAt + buffer.limit()) {
          bufferAt = position;
          buffer.clear().limit((int) Math.min(buffer.capacity(), length - position));
          if (channel.read(buffer, start + position) < 0) {
            throw new EOFException("the file shrank while it was read");
          }
          buffer.flip();
        }
        int from = (int) (position - bufferAt);
        int count = Math.min(into.remaining(), buffer.limit() - from);
        into.put(buffer.array(), from, count);
        position += count;
        return count;
      }

      @Override
      public long position() {
        return position;
      }

      @Override
      public SeekableByteChannel position(long next) {
        position = next;
        return this;
      }

      @Override
      public long size() {
        return length;
      }

      @Override
      public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
      }

      @Override
      public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
      }

      @Override
      public boolean isOpen() {
        return channel.isOpen();
      }

      @Override
      public void close() {}
    };
  }
}
