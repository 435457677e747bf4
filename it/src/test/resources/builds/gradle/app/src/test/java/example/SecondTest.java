package example;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class SecondTest {
  @Test
  public void queues() {
    assertEquals("first", Orders.first());
  }
}
