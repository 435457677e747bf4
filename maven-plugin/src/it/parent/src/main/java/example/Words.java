package example;

import sun.misc.Unsafe;

/** Only the runtime serves this class. */
public class Words {
  public static void main(String[] arguments) {
    byte[] bytes = {1, 0, 0, 1};
    System.out.println(
        "word " + Counter.unsafe().getInt(bytes, (long) Unsafe.ARRAY_BYTE_BASE_OFFSET));
  }
}
