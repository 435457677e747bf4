package io.github.fastfields.it.rules;

import java.awt.Point;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes fields hot in phases, and prints what seeded calls, right and wrong, do in between. */
public final class ReflectingProgram {
  private static final int ONE = Integer.parseInt("1");
  private static final List<Class<?>> FORMS =
      List.of(
          Object.class,
          boolean.class,
          byte.class,
          char.class,
          short.class,
          int.class,
          long.class,
          float.class,
          double.class);

  /** The last long is the one by which the runtime signals a miss. */
  private static final List<Number> NUMBERS =
      List.of(
          0,
          1,
          -1,
          70_000,
          (byte) -128,
          (short) 300,
          -0f,
          Float.NaN,
          2.5,
          Long.MIN_VALUE,
          0x7FF4_6661_7374_0001L);

  private static final List<Object> OTHERS = Arrays.asList(null, true, 'x', "text", List.of());

  @SuppressWarnings({"unused", "NonFinalStaticField"})
  static class Every {
    boolean plainBoolean;
    private volatile boolean volatileBoolean;
    public final boolean finalBoolean = Boolean.parseBoolean("true");
    static boolean staticBoolean;
    byte plainByte;
    private volatile byte volatileByte;
    public final byte finalByte = (byte) ONE;
    static byte staticByte;
    char plainChar;
    private volatile char volatileChar;
    public final char finalChar = (char) ONE;
    static char staticChar;
    short plainShort;
    private volatile short volatileShort;
    public final short finalShort = (short) ONE;
    static short staticShort;
    int plainInt;
    private volatile int volatileInt;
    public final int finalInt = ONE;
    static int staticInt;
    long plainLong;
    private volatile long volatileLong;
    public final long finalLong = ONE;
    static long staticLong;
    float plainFloat;
    private volatile float volatileFloat;
    public final float finalFloat = ONE;
    static float staticFloat;
    double plainDouble;
    private volatile double volatileDouble;
    public final double finalDouble = ONE;
    static double staticDouble;
    Object plainObject;
    private volatile Object volatileObject;
    public final Object finalObject = "o";
    static Object staticObject;
    String plainString;
    private volatile String volatileString;
    public final String finalString = String.valueOf(1);
    static String staticString;
    Integer plainInteger;
    private volatile Integer volatileInteger;
    public final Integer finalInteger = 1;
    static Integer staticInteger;
  }

  @SuppressWarnings({"unused", "HidingField"})
  static final class Shadowing extends Every {
    long plainInt;
  }

  record Pair(int left, String right) {}

  private ReflectingProgram() {}

  private static Object read(int form, Field field, Object base) throws IllegalAccessException {
    return switch (form) {
      case 1 -> field.getBoolean(base);
      case 2 -> field.getByte(base);
      case 3 -> field.getChar(base);
      case 4 -> field.getShort(base);
      case 5 -> field.getInt(base);
      case 6 -> field.getLong(base);
      case 7 -> field.getFloat(base);
      case 8 -> field.getDouble(base);
      default -> field.get(base);
    };
  }

  private static void write(int form, Field field, Object base, Object value)
      throws IllegalAccessException {
    Number number = value instanceof Number given ? given : 1;
    switch (form) {
      case 1 -> field.setBoolean(base, number.intValue() % 2 == 1);
      case 2 -> field.setByte(base, number.byteValue());
      case 3 -> field.setChar(base, (char) number.intValue());
      case 4 -> field.setShort(base, number.shortValue());
      case 5 -> field.setInt(base, number.intValue());
      case 6 -> field.setLong(base, number.longValue());
      case 7 -> field.setFloat(base, number.floatValue());
      case 8 -> field.setDouble(base, number.doubleValue());
      default -> field.set(base, value);
    }
  }

  public static void main(String[] args) throws Exception {
    Random random = new Random(Long.parseLong(args[0]));
    List<Object> bases =
        Arrays.asList(
            new Every(), new Shadowing(), new Pair(1, "r"), new Point(), new AtomicInteger(), null);
    List<Field> fields = new ArrayList<>();
    for (Object base : bases.subList(0, bases.size() - 1)) {
      Arrays.stream(base.getClass().getDeclaredFields())
          .filter(field -> !field.isSynthetic())
          .forEach(fields::add);
    }
    StringBuilder out = new StringBuilder();
    for (int phase = 0; phase < 4; phase++) {
      for (Field field : fields) {
        if (random.nextBoolean() && field.trySetAccessible()) {
          heat(field, fitting(field, bases));
        }
      }
      for (int step = 0; step < 4000; step++) {
        Field field = pick(random, fields);
        if (random.nextInt(8) == 0) {
          field = field.getDeclaringClass().getDeclaredField(field.getName());
        }
        if (random.nextInt(8) == 0) {
          field.setAccessible(false);
        } else {
          field.trySetAccessible();
        }
        Object base = random.nextInt(3) == 0 ? pick(random, bases) : fitting(field, bases);
        out.append(field).append(' ').append(call(random, field, base)).append('\n');
      }
    }
    System.out.print(out);
  }

  private static String call(Random random, Field field, Object base) {
    int form =
        random.nextBoolean() ? random.nextInt(FORMS.size()) : random.nextInt(2) * formOf(field);
    Object value = random.nextInt(3) == 0 ? pick(random, OTHERS) : pick(random, NUMBERS);
    try {
      Field used = random.nextInt(100) == 0 ? null : field;
      if (random.nextBoolean()) {
        write(form, used, base, value);
      }
      Object read = read(form, used, base);
      return read == null ? "null" : read.getClass().getName() + " " + read;
    } catch (IllegalAccessException | RuntimeException e) {
      return e.toString();
    }
  }

  private static void heat(Field field, Object base) throws IllegalAccessException {
    boolean isFinal = Modifier.isFinal(field.getModifiers());
    for (int i = 0; i < 60_000; i++) {
      int form = i % 2 * formOf(field);
      Object value = read(form, field, base);
      if (!isFinal) {
        write(form, field, base, value);
      }
    }
  }

  private static int formOf(Field field) {
    return Math.max(0, FORMS.indexOf(field.getType()));
  }

  private static Object fitting(Field field, List<Object> bases) {
    return bases.stream().filter(field.getDeclaringClass()::isInstance).findFirst().orElseThrow();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
