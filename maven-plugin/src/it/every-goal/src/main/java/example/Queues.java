package example;

import java.util.Queue;
import org.jctools.queues.MpscArrayQueue;

public class Queues {
  public static void main(String[] arguments) {
    Queue<String> queue = new MpscArrayQueue<>(4);
    queue.add("first");
    queue.add("second");
    System.out.println(queue.poll() + " " + queue.poll());
  }
}
