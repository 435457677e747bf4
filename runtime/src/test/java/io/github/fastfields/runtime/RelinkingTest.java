package io.github.fastfields.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.github.fastfields.runtime.testing.RuntimeCopy;
import io.github.fastfields.runtime.testing.Site;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import sun.misc.Unsafe;

/** A site gives the same answers before, while and after it replaces its code. */
@SuppressWarnings("removal")
class RelinkingTest {
  private static final int HOT = 2000;

  public static final class Counter implements LongSupplier {
    long count;
    long other;
    CharSequence text;

    @Override
    public long getAsLong() {
      return count;
    }
  }

  @Test
  void aHotSiteRelinksAndThenSettles() throws Throwable {
    Site add = Site.of("getAndAddLong");
    long offset = Site.offsetOf(Counter.class, "count");
    Counter counter = new Counter();
    Set<MethodHandle> targets = new HashSet<>(Set.of(add.callSite().getTarget()));

    for (int i = 0; i < 10 * HOT; i++) {
      assertThat(add.bits(counter, offset, 1, 0)).isEqualTo(i);
      targets.add(add.callSite().getTarget());
    }

    assertThat(targets).hasSizeBetween(2, 4);
  }

  @Test
  void codeForOnePlaceIsNotTakenForAnother() throws Throwable {
    Site add = Site.of("getAndAddLong");
    long count = Site.offsetOf(Counter.class, "count");
    long other = Site.offsetOf(Counter.class, "other");
    Counter counter = new Counter();
    long[] array = new long[8];

    for (int places = 1; places <= 3; places++) {
      for (int i = 0; i < HOT; i++) {
        add.bits(counter, count, 1, 0);
        if (places > 1) {
          add.bits(counter, other, 1, 0);
        }
        if (places > 2) {
          add.bits(array, other, 1, 0);
        }
      }
    }

    assertThat(counter.count).isEqualTo(3 * HOT);
    assertThat(counter.other).isEqualTo(2 * HOT);
    assertThat(array[(int) (other - Unsafe.ARRAY_LONG_BASE_OFFSET) / Long.BYTES]).isEqualTo(HOT);
    assertThat(array).containsOnly(0, HOT).containsOnlyOnce(HOT);
  }

  @Test
  void referencesAreComparedAndStoredAlikeColdAndHot() throws Throwable {
    Site swap = Site.of("compareAndSwapObject");
    long offset = Site.offsetOf(Counter.class, "text");
    Counter counter = new Counter();

    for (int i = 0; i < HOT; i++) {
      CharSequence next = i % 2 == 0 ? "text" + i : CharBuffer.allocate(1);
      assertThat(swap.reference(counter, offset, 42, next)).isNull();
      assertThat(swap.reference(counter, offset, counter.text, next)).isNotNull();
      assertThat(counter.text).isSameAs(next);
    }
  }

  @Test
  void noUpdateIsLostOrRepeatedWhileThreadsRelinkASite() throws Throwable {
    long offset = Site.offsetOf(Counter.class, "count");
    AtomicReference<Throwable> failure = new AtomicReference<>();
    for (int round = 0; round < 20; round++) {
      Site add = Site.of("getAndAddLong");
      Counter counter = new Counter();
      long[] array = new long[1];
      Runnable work =
          () -> {
            try {
              for (int i = 0; i < HOT; i++) {
                add.bits(counter, offset, 1, 0);
                add.bits(array, Unsafe.ARRAY_LONG_BASE_OFFSET, 1, 0);
              }
            } catch (Throwable thrown) {
              failure.set(thrown);
            }
          };
      for (Thread thread :
          IntStream.range(0, 4).mapToObj(i -> Thread.ofPlatform().start(work)).toList()) {
        thread.join();
      }

      assertThat(failure.get()).isNull();
      assertThat(List.of(counter.count, array[0])).containsOnly(4L * HOT);
    }
  }

  @Test
  void aNullUnsafeIsRefusedColdAndHot() throws Throwable {
    Site put = Site.of("putLong");
    long offset = Site.offsetOf(Counter.class, "count");
    Counter counter = new Counter();

    for (int i = 0; i < HOT; i++) {
      put.bits(counter, offset, 1, 0);
      assertThatNullPointerException()
          .isThrownBy(
              () ->
                  put.callSite()
                      .getTarget()
                      .invoke((Unsafe) null, (Object) counter, offset, 2L, 0L));
      assertThat(counter.count).isOne();
    }
  }

  @Test
  void aSiteServesManyClassesAndKeepsNoneOfTheirLoadersAlive() throws Throwable {
    Site add = Site.of("getAndAddLong");

    List<WeakReference<Class<?>>> classes = countInManyLoaders(add);

    try {
      for (int i = 0; i < 20 && classes.stream().anyMatch(type -> !type.refersTo(null)); i++) {
        System.gc();
      }
      assertThat(classes).allMatch(type -> type.refersTo(null));
    } finally {
      Reference.reachabilityFence(add);
    }
  }

  private static List<WeakReference<Class<?>>> countInManyLoaders(Site add) throws Throwable {
    List<LongSupplier> counters = new ArrayList<>();
    List<WeakReference<Class<?>>> classes = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      try (RuntimeCopy loader = RuntimeCopy.plain()) {
        Class<?> type = loader.loadClass(Counter.class.getName());
        counters.add((LongSupplier) type.getConstructor().newInstance());
        classes.add(new WeakReference<>(type));
      }
    }
    long offset = Site.offsetOf(Counter.class, "count");
    for (int i = 0; i < HOT; i++) {
      for (LongSupplier counter : counters) {
        add.bits(counter, offset, 1, 0);
      }
    }
    assertThat(counters).allMatch(counter -> counter.getAsLong() == HOT);
    return classes;
  }
}
