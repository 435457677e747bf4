package io.github.fastfields.runtime.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ShortCopyTest {
  @Test
  void copiesEveryRangeAsArraycopyDoesEvenWhereRangesOverlap() {
    byte[] original = new byte[2 * ShortCopy.LONGEST + 4];
    new Random(1).nextBytes(original);
    for (int bytes = ShortCopy.SHORTEST; bytes <= ShortCopy.LONGEST; bytes++) {
      for (int from = 0; from + bytes <= original.length; from++) {
        for (int to = 0; to + bytes <= original.length; to++) {
          byte[] expected = original.clone();
          System.arraycopy(expected, from, expected, to, bytes);
          byte[] actual = original.clone();
          ShortCopy.copy(actual, from, actual, to, bytes);
          assertThat(actual).as("%d bytes from %d to %d", bytes, from, to).isEqualTo(expected);
        }
      }
    }
  }
}
