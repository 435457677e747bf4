package example;

import java.lang.management.ManagementFactory;
import java.util.Queue;
import org.jctools.queues.MpscArrayQueue;

public class Orders {
  public static String first() {
    Queue<String> queue = new MpscArrayQueue<>(4);
    queue.add("first");
    return queue.poll();
  }

  public static void print() {
    String flags = ManagementFactory.getRuntimeMXBean().getInputArguments().toString();
    System.out.println(first() + (flags.contains("-javaagent:") ? " with the flag" : " alone"));
  }
}
