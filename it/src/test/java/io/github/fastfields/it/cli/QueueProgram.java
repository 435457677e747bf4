package io.github.fastfields.it.cli;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.jctools.queues.MpscArrayQueue;
import org.jctools.util.UnsafeAccess;

/** Reaches fields, an array, a field of the JDK and native memory, all through a real library. */
public final class QueueProgram {
  static final String PRINTS = "7 9\n";

  private QueueProgram() {}

  public static void main(String[] arguments) throws Exception {
    if (arguments.length > 0) {
      System.out.println("waiting");
      System.in.read();
    }
    MpscArrayQueue<Integer> queue = new MpscArrayQueue<>(4);
    queue.offer(7);
    ByteBuffer buffer = ByteBuffer.allocateDirect(1);
    long offset = UnsafeAccess.fieldOffset(Buffer.class, "address");
    UnsafeAccess.UNSAFE.putByte(UnsafeAccess.UNSAFE.getLong(buffer, offset), (byte) 9);
    System.out.println(queue.poll() + " " + buffer.get(0));
  }
}
