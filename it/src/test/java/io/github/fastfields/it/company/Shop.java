package io.github.fastfields.it.company;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import io.github.fastfields.it.subject.Ledger;
import java.util.Map;
import java.util.Queue;
import org.jctools.maps.NonBlockingHashMap;
import org.jctools.queues.MpscArrayQueue;
import sun.misc.Unsafe;

/** The program that runs in each kind of company: own sites, a library's, and native memory. */
public final class Shop {
  static final String OUTPUT = Ledger.SUMMARY + "\nsum 499500 in 1000 keys\ncopied 42\n";

  private Shop() {}

  public static void main(String[] arguments) {
    System.out.println(new Ledger().get());

    Queue<Integer> queue = new MpscArrayQueue<>(1024);
    Map<Integer, Integer> map = new NonBlockingHashMap<>();
    for (int item = 0; item < 1000; item++) {
      queue.add(item);
      map.put(item, item);
    }
    // Linked sites must still find objects that the collector has moved.
    System.gc();
    int sum = 0;
    while (!queue.isEmpty()) {
      sum += map.get(queue.remove());
    }
    System.out.println("sum " + sum + " in " + map.size() + " keys");

    long block = UNSAFE.allocateMemory(Integer.BYTES);
    int[] copy = new int[1];
    UNSAFE.putInt(block, 42);
    UNSAFE.copyMemory(null, block, copy, Unsafe.ARRAY_INT_BASE_OFFSET, Integer.BYTES);
    UNSAFE.freeMemory(block);
    System.out.println("copied " + copy[0]);
  }
}
