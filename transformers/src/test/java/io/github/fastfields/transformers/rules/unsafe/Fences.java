package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import java.util.concurrent.Callable;
import sun.misc.Unsafe;

final class Fences implements Callable<String> {
  static Unsafe missing;

  @Override
  public String call() {
    UNSAFE.loadFence(); // fence: direct
    UNSAFE.storeFence(); // fence: direct
    Runnable reference = UNSAFE::fullFence; // fence: direct
    reference.run();
    String pageSize = "page size " + UNSAFE.pageSize();
    try {
      missing.fullFence(); // fence: direct
      return pageSize;
    } catch (NullPointerException expected) {
      return pageSize + ", and a null Unsafe throws";
    }
  }
}
