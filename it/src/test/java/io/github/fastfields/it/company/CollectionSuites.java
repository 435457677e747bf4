package io.github.fastfields.it.company;

import com.google.common.collect.testing.ConcurrentMapTestSuiteBuilder;
import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.SetTestSuiteBuilder;
import com.google.common.collect.testing.TestStringMapGenerator;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.TestStringSetGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.MapFeature;
import java.util.Collections;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import junit.framework.Test;
import junit.framework.TestResult;
import junit.framework.TestSuite;
import org.jctools.maps.NonBlockingHashMap;
import org.jctools.maps.NonBlockingHashSet;
import org.jctools.queues.MpmcArrayQueue;
import org.jctools.queues.MpmcUnboundedXaddArrayQueue;
import org.jctools.queues.MpscArrayQueue;
import org.jctools.queues.MpscBlockingConsumerArrayQueue;
import org.jctools.queues.MpscChunkedArrayQueue;
import org.jctools.queues.MpscGrowableArrayQueue;
import org.jctools.queues.MpscLinkedQueue;
import org.jctools.queues.MpscUnboundedArrayQueue;
import org.jctools.queues.MpscUnboundedXaddArrayQueue;
import org.jctools.queues.SpmcArrayQueue;
import org.jctools.queues.SpscArrayQueue;
import org.jctools.queues.SpscLinkedQueue;
import org.jctools.queues.SpscUnboundedArrayQueue;

/** Runs in a forked JVM: guava-testlib's suites on JCTools, printing the result of each test. */
final class CollectionSuites {
  private static final int CAPACITY = 16;
  private static final int CHUNK = 2;

  private CollectionSuites() {}

  public static void main(String[] arguments) {
    Stream.<Supplier<Queue<String>>>of(
            () -> new SpscArrayQueue<>(CAPACITY),
            () -> new SpmcArrayQueue<>(CAPACITY),
            () -> new MpscArrayQueue<>(CAPACITY),
            () -> new MpmcArrayQueue<>(CAPACITY),
            () -> new MpscChunkedArrayQueue<>(CHUNK, CAPACITY),
            () -> new MpscGrowableArrayQueue<>(CHUNK, CAPACITY),
            () -> new MpscUnboundedArrayQueue<>(CHUNK),
            () -> new MpscUnboundedXaddArrayQueue<>(CHUNK),
            () -> new MpmcUnboundedXaddArrayQueue<>(CHUNK),
            () -> new MpscBlockingConsumerArrayQueue<>(CAPACITY),
            () -> new SpscUnboundedArrayQueue<>(CHUNK),
            SpscLinkedQueue::new,
            MpscLinkedQueue::new)
        .forEach(queues -> run(queueSuite(queues)));
    run(mapSuite());
    run(setSuite());
  }

  private static Test queueSuite(Supplier<Queue<String>> queues) {
    return QueueTestSuiteBuilder.using(
            new TestStringQueueGenerator() {
              @Override
              protected Queue<String> create(String[] elements) {
                Queue<String> queue = queues.get();
                Collections.addAll(queue, elements);
                return queue;
              }
            })
        .named(queues.get().getClass().getSimpleName())
        .withFeatures(
            CollectionSize.ANY, CollectionFeature.SUPPORTS_ADD, CollectionFeature.KNOWN_ORDER)
        .createTestSuite();
  }

  private static Test mapSuite() {
    return ConcurrentMapTestSuiteBuilder.using(
            new TestStringMapGenerator() {
              @Override
              protected Map<String, String> create(Map.Entry<String, String>[] entries) {
                Map<String, String> map = new NonBlockingHashMap<>();
                Stream.of(entries).forEach(entry -> map.put(entry.getKey(), entry.getValue()));
                return map;
              }
            })
        .named("NonBlockingHashMap")
        .withFeatures(
            CollectionSize.ANY,
            MapFeature.GENERAL_PURPOSE,
            CollectionFeature.SUPPORTS_ITERATOR_REMOVE,
            CollectionFeature.SERIALIZABLE)
        .createTestSuite();
  }

  private static Test setSuite() {
    return SetTestSuiteBuilder.using(
            new TestStringSetGenerator() {
              @Override
              protected Set<String> create(String[] elements) {
                Set<String> set = new NonBlockingHashSet<>();
                Collections.addAll(set, elements);
                return set;
              }
            })
        .named("NonBlockingHashSet")
        .withFeatures(
            CollectionSize.ANY, CollectionFeature.GENERAL_PURPOSE, CollectionFeature.SERIALIZABLE)
        .createTestSuite();
  }

  /** JCTools does not meet every contract, so a failure counts only if it differs. */
  private static void run(Test test) {
    if (test instanceof TestSuite suite) {
      Collections.list(suite.tests()).forEach(CollectionSuites::run);
      return;
    }
    TestResult result = new TestResult();
    test.run(result);
    String outcome =
        Stream.of(result.errors(), result.failures())
            .flatMap(problems -> Collections.list(problems).stream())
            .map(problem -> problem.thrownException().getClass().getName())
            .findFirst()
            .orElse("passed");
    System.out.println(test + " " + outcome);
  }
}
