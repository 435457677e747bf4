package io.github.fastfields.bench.startup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.hash.Hashing;
import com.google.common.primitives.UnsignedBytes;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;

/**
 * A short job that meets each of Guava's uses of Unsafe: futures, a cache's striped counters, a
 * hash function's word reads and the byte comparator.
 */
public final class GuavaProgram {
  private static final int REQUESTS = 20_000;
  private static final int PAGES = 2_000;

  private GuavaProgram() {}

  public static void main(String[] args) throws ExecutionException, InterruptedException {
    LoadingCache<String, byte[]> digests =
        CacheBuilder.newBuilder().recordStats().build(CacheLoader.from(GuavaProgram::digest));
    ListeningExecutorService workers =
        MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(2));
    try {
      List<ListenableFuture<byte[]>> replies = new ArrayList<>();
      for (int request = 0; request < REQUESTS; request++) {
        String page = "/catalogue/section/page-" + request % PAGES;
        replies.add(workers.submit(() -> digests.get(page)));
      }
      List<byte[]> sorted = new ArrayList<>(Futures.allAsList(replies).get());
      sorted.sort(UnsignedBytes.lexicographicalComparator());
      System.out.println(digests.stats().requestCount() + " requests");
      System.out.println("least digest " + UnsignedBytes.join(".", sorted.get(0)));
    } finally {
      workers.shutdown();
    }
  }

  private static byte[] digest(String page) {
    return Hashing.farmHashFingerprint64().hashBytes(page.getBytes(UTF_8)).asBytes();
  }
}
