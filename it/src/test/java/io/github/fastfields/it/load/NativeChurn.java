package io.github.fastfields.it.load;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs in a forked JVM: prints its resident memory after a tenth of its allocations and all. */
final class NativeChurn {
  static final Path STATUS = Path.of("/proc/self/status");

  private static final int BYTES = 1024;

  private NativeChurn() {}

  public static void main(String[] arguments) throws IOException {
    int total = Integer.parseInt(arguments[0]);
    for (int made = 1; made <= total; made++) {
      long block = UNSAFE.allocateMemory(BYTES / 2);
      UNSAFE.putInt(block, made);
      block = UNSAFE.reallocateMemory(block, BYTES);
      UNSAFE.setMemory(block + Integer.BYTES, BYTES - Integer.BYTES, (byte) 1);
      if (UNSAFE.getInt(block) != made) {
        throw new AssertionError("block " + made + " lost its contents");
      }
      if (made % 2 == 0) {
        UNSAFE.freeMemory(block);
      } else if (UNSAFE.reallocateMemory(block, 0) != 0) {
        throw new AssertionError("block " + made + " was not freed");
      }
      if (made == total / 10 || made == total) {
        System.out.println((made == total ? "late" : "early") + ".resident=" + resident());
      }
    }
  }

  private static long resident() throws IOException {
    String kilobytes = Files.readString(STATUS).replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1");
    return Long.parseLong(kilobytes) * 1024;
  }
}
