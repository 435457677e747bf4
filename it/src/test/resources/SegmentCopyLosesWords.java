import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Shows on the JDK alone that C2 can miscompile a short {@code MemorySegment.copy}. Seen on Temurin
 * 25.0.3, x86-64, for some seeds. It passes with {@code -XX:LoopMaxUnroll=1}, and in C1.
 *
 * <pre>
 * javac SegmentCopyLosesWords.java
 * java -Xbatch -XX:CompileCommand=exclude,SegmentCopyLosesWords::main SegmentCopyLosesWords SEED
 * </pre>
 */
public class SegmentCopyLosesWords {
  static void copy(Object source, long from, Object target, long to, long bytes) {
    MemorySegment.copy(segmentOf(source), from, segmentOf(target), to, bytes);
  }

  static MemorySegment segmentOf(Object array) {
    if (array instanceof byte[] bytes) {
      return MemorySegment.ofArray(bytes);
    }
    return array instanceof int[] ints
        ? MemorySegment.ofArray(ints)
        : MemorySegment.ofArray((long[]) array);
  }

  public static void main(String[] arguments) {
    Random random = new Random(Long.parseLong(arguments[0]));
    int[] sizes = {12, 42, 36, 24, 56, 200, 16};
    byte[] source = new byte[4096];
    byte[] sink = new byte[4096];
    Arrays.fill(source, (byte) 1);
    for (int phase = 0; phase < 8; phase++) {
      // Each phase has its own mix of ten kinds of copy, so that C2 sees a new profile.
      List<Integer> mix = new ArrayList<>();
      for (int kind = 0; kind < 10; kind++) {
        mix.addAll(Collections.nCopies(random.nextInt(2) == 0 ? 0 : 1 << random.nextInt(8), kind));
      }
      if (phase % 2 == 1 && random.nextBoolean()) {
        mix.removeIf(kind -> kind >= sizes.length);
      }
      for (int left = mix.isEmpty() ? 0 : 500 << random.nextInt(7); left > 0; left--) {
        int kind = mix.get(random.nextInt(mix.size()));
        int at = random.nextInt(200) & ~1;
        switch (kind) {
          case 7 -> copy(source, at, new long[6], 0, 48);
          case 8 -> copy(new long[6], 0, sink, at, 48);
          case 9 -> copy(new int[6], 0, sink, at, 24);
          default -> {
            byte[] target = new byte[sizes[kind]];
            copy(source, at, target, 0, target.length);
            if (!Arrays.equals(target, 0, target.length, source, 0, target.length)) {
              System.out.println("lost words: " + Arrays.toString(target));
              return;
            }
          }
        }
      }
    }
    System.out.println("right");
  }
}
