package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.lang.reflect.Field;
import java.time.Year;

/** Writes a final field of its own, as a serializer does, or one of the JDK's. */
public final class FinalFields {
  private final int own = Integer.parseInt("1");

  private FinalFields() {}

  public static void main(String[] args) throws Exception {
    boolean inJdk = args.length > 0;
    Object base = inJdk ? Year.of(2000) : new FinalFields();
    Field field =
        inJdk ? Year.class.getDeclaredField("year") : FinalFields.class.getDeclaredField("own");
    try {
      UNSAFE.putInt(base, UNSAFE.objectFieldOffset(field), 0);
      System.out.println(
          "wrote " + (base instanceof FinalFields mine ? mine.own : ((Year) base).getValue()));
    } catch (UnsupportedOperationException refused) {
      System.out.println(refused.getMessage());
    }
  }
}
