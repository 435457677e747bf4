package io.github.fastfields.demo;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import net.jpountz.lz4.LZ4Factory;
import org.jctools.queues.MpscArrayQueue;

/** Queues orders, looks up their prices in a cache, and compresses the log. */
public final class Demo {
  private static final int ORDERS = 10_000;

  private Demo() {}

  public static void main(String[] args) {
    Queue<Integer> orders = new MpscArrayQueue<>(ORDERS);
    for (int order = 0; order < ORDERS; order++) {
      orders.add(order % 50);
    }
    System.out.println("JCTools 4.0.5   queued " + orders.size() + " orders");

    LoadingCache<Integer, String> prices =
        Caffeine.newBuilder().maximumSize(100).recordStats().build(item -> item * 3 + " EUR");
    StringBuilder log = new StringBuilder();
    while (!orders.isEmpty()) {
      log.append(prices.get(orders.remove())).append('\n');
    }
    System.out.println("Caffeine 2.9.3  had " + prices.stats().hitCount() + " cache hits");

    byte[] text = log.toString().getBytes(StandardCharsets.UTF_8);
    byte[] packed = LZ4Factory.unsafeInstance().fastCompressor().compress(text);
    System.out.println("lz4-java 1.8.0  packed " + text.length + " bytes into " + packed.length);
  }
}
