package example;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.Queue;
import org.jctools.queues.MpscArrayQueue;

/** Both libraries fail under deny unless they are rewritten. */
public class Orders {
  public static void main(String[] arguments) {
    Queue<String> queue = new MpscArrayQueue<>(4);
    queue.add("first");
    queue.add("second");
    LoadingCache<String, Integer> lengths =
        Caffeine.newBuilder().maximumSize(8).build(String::length);
    System.out.println("lengths " + lengths.get(queue.poll()) + " " + lengths.get(queue.poll()));
  }
}
