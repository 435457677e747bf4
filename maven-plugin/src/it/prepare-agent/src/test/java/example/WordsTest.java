package example;

import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class WordsTest {
  @Test
  void reads() {
    Words.main(new String[0]);
    assertFalse(Boolean.getBoolean("fail"));
  }
}
