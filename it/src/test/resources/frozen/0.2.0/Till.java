package frozen;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import sun.misc.Unsafe;

/** Makes each request of the runtime that a rewritten jar can, with no two arguments alike. */
public final class Till {
  /** More than any site needs to get its constants and its generated code. */
  private static final int ROUNDS = 12_000;

  private static final Unsafe UNSAFE;
  private static final long CASH;
  private static final long LABEL;
  private static final long SALES;
  private static final long NUMBER;
  private static final long SHIFT;
  private static final Object STATICS;
  private static final long OPENED;
  private static long opened;
  private static int tills;

  static {
    try {
      Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      UNSAFE = (Unsafe) instance.get(null);
      CASH = UNSAFE.objectFieldOffset(Till.class.getDeclaredField("cash"));
      LABEL = UNSAFE.objectFieldOffset(Till.class.getDeclaredField("label"));
      SALES = UNSAFE.objectFieldOffset(Till.class.getDeclaredField("sales"));
      NUMBER = UNSAFE.objectFieldOffset(Till.class.getDeclaredField("number"));
      SHIFT = UNSAFE.objectFieldOffset(Till.class.getDeclaredField("shift"));
      STATICS = UNSAFE.staticFieldBase(Till.class.getDeclaredField("opened"));
      OPENED = UNSAFE.staticFieldOffset(Till.class.getDeclaredField("opened"));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no such field", e);
    }
  }

  private volatile long cash;
  private String label;
  int sales;
  private final int number = Integer.parseInt("42");
  volatile short shift;

  static final class Drawer {
    boolean open;
    byte slot;
    char currency;
    short coins;
    int notes;
    long total;
    float rate;
    double weight;
    Object owner;
  }

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Till till = new Till();
    Drawer drawer = new Drawer();
    Field[] fields = fields("open slot currency coins notes total rate weight owner");
    long[] offsets = new long[fields.length];
    for (int index = 0; index < fields.length; index++) {
      offsets[index] = UNSAFE.objectFieldOffset(fields[index]);
    }
    Field count = Till.class.getDeclaredField("tills");
    Object statics = UNSAFE.staticFieldBase(count);
    long countOffset = UNSAFE.staticFieldOffset(count);
    String last = "";
    long history = 0;
    for (int round = 0; round < ROUNDS; round++) {
      last =
          till.direct()
              + linked(drawer, offsets, round)
              + linkedStatic(statics, countOffset, round)
              + reflected(drawer, fields, round)
              + arrays(new byte[12], new int[] {7, round}, new long[2], new String[2])
              + anyArray(new char[] {'a', 'b'})
              + memory(round)
              + members();
      history = 31 * history + last.hashCode();
    }
    System.out.print(last + line("all rounds", history));
    if (arguments.length > 0) {
      // Calls that supported API cannot make, for the reports to have findings.
      Unsafe.class.getMethod("allocateMemory", long.class).invoke(UNSAFE, 0L);
      UNSAFE.invokeCleaner(ByteBuffer.allocateDirect(8));
    }
  }

  private static Field[] fields(String names) throws ReflectiveOperationException {
    String[] each = names.split(" ");
    Field[] fields = new Field[each.length];
    for (int index = 0; index < each.length; index++) {
      fields[index] = Drawer.class.getDeclaredField(each[index]);
      fields[index].setAccessible(true);
    }
    return fields;
  }

  private String direct() {
    long before = UNSAFE.getAndAddLong(this, CASH, 3);
    UNSAFE.putOrderedObject(this, LABEL, "first");
    boolean swapped = UNSAFE.compareAndSwapObject(this, LABEL, "first", "second");
    UNSAFE.putInt(this, SALES, UNSAFE.getInt(this, SALES) + 1);
    UNSAFE.putShortVolatile(this, SHIFT, (short) -sales);
    UNSAFE.putLongVolatile(STATICS, OPENED, before - 1);
    UNSAFE.fullFence();
    return line(
        "direct",
        UNSAFE.getLongVolatile(this, CASH),
        swapped,
        UNSAFE.getObjectVolatile(this, LABEL),
        sales,
        shift,
        UNSAFE.getInt(this, NUMBER),
        opened);
  }

  private static String linked(Object drawer, long[] offsets, int round) {
    UNSAFE.putBoolean(drawer, offsets[0], round % 2 == 1);
    UNSAFE.putByte(drawer, offsets[1], (byte) round);
    UNSAFE.putCharVolatile(drawer, offsets[2], '$');
    UNSAFE.putShort(drawer, offsets[3], (short) -round);
    UNSAFE.putOrderedInt(drawer, offsets[4], 3 * round);
    UNSAFE.putOrderedLong(drawer, offsets[5], (long) round << 33);
    UNSAFE.putFloat(drawer, offsets[6], -1.5f);
    UNSAFE.putDoubleVolatile(drawer, offsets[7], 2.25);
    UNSAFE.putObject(drawer, offsets[8], "second");
    return line(
        "linked",
        UNSAFE.getBoolean(drawer, offsets[0]),
        UNSAFE.getByte(drawer, offsets[1]),
        UNSAFE.getCharVolatile(drawer, offsets[2]),
        UNSAFE.getShort(drawer, offsets[3]),
        UNSAFE.getAndSetInt(drawer, offsets[4], 6),
        UNSAFE.getAndAddLong(drawer, offsets[5], 7),
        UNSAFE.compareAndSwapLong(drawer, offsets[5], 8, 9),
        UNSAFE.getFloat(drawer, offsets[6]),
        UNSAFE.getDouble(drawer, offsets[7]),
        UNSAFE.compareAndSwapObject(drawer, offsets[8], "second", "third"),
        UNSAFE.compareAndSwapObject(drawer, offsets[8], "second", "fourth"),
        UNSAFE.getAndSetObject(drawer, offsets[8], "fifth"));
  }

  private static String linkedStatic(Object statics, long offset, int round) {
    UNSAFE.putInt(statics, offset, round);
    return line(
        "static",
        UNSAFE.compareAndSwapInt(statics, offset, round, -5),
        UNSAFE.compareAndSwapInt(statics, offset, round, -6),
        tills);
  }

  private static String reflected(Object drawer, Field[] fields, int round)
      throws IllegalAccessException {
    fields[0].setBoolean(drawer, round % 2 == 0);
    fields[1].setByte(drawer, (byte) -round);
    fields[2].setChar(drawer, '#');
    fields[3].setShort(drawer, (short) round);
    fields[4].setInt(drawer, -5 * round);
    // The bits with which a typed read says that it missed.
    fields[5].setLong(drawer, 0x7FF4_6661_7374_0001L - round % 2);
    fields[6].setFloat(drawer, 0.75f);
    fields[7].setDouble(drawer, -8.5);
    fields[8].set(drawer, round % 3 == 0 ? null : "sixth");
    return line(
        "reflected",
        fields[0].getBoolean(drawer),
        fields[1].getByte(drawer),
        fields[2].getChar(drawer),
        fields[3].getShort(drawer),
        fields[4].getInt(drawer),
        fields[5].getLong(drawer),
        fields[6].getFloat(drawer),
        fields[7].getDouble(drawer),
        fields[8].get(drawer),
        fields[4].get(drawer));
  }

  private static String arrays(byte[] bytes, int[] ints, long[] longs, String[] names) {
    long firstByte = UNSAFE.arrayBaseOffset(byte[].class);
    UNSAFE.putShort(bytes, firstByte + 1, (short) 0x0909);
    UNSAFE.putByte(bytes, firstByte + 3, (byte) -4);
    UNSAFE.putLong(bytes, firstByte + 4, 0x0505_0505_0505_0505L);
    int before = UNSAFE.getAndAddInt(ints, Unsafe.ARRAY_INT_BASE_OFFSET + 4L, 2);
    UNSAFE.putLong(longs, Unsafe.ARRAY_LONG_BASE_OFFSET + 8L, -11);
    long second = (long) Unsafe.ARRAY_OBJECT_BASE_OFFSET + Unsafe.ARRAY_OBJECT_INDEX_SCALE;
    UNSAFE.putObjectVolatile(names, second, "b");
    return line(
        "arrays",
        Arrays.toString(bytes),
        UNSAFE.getInt(bytes, firstByte + 5),
        before,
        UNSAFE.getInt(ints, Unsafe.ARRAY_INT_BASE_OFFSET + 4L),
        Arrays.toString(longs),
        UNSAFE.getObject(names, second));
  }

  private static String anyArray(Object chars) {
    UNSAFE.putChar(chars, Unsafe.ARRAY_CHAR_BASE_OFFSET, 'z');
    return line("any array", Arrays.toString((char[]) chars));
  }

  private static String memory(int round) {
    LongUnaryOperator allocator = UNSAFE::allocateMemory;
    long block = UNSAFE.reallocateMemory(allocator.applyAsLong(8), 16);
    UNSAFE.setMemory(block, 8, (byte) 1);
    UNSAFE.putByte(block + 1, (byte) 2);
    UNSAFE.copyMemory(block, block + 8, 3);
    byte[] bytes = new byte[6];
    UNSAFE.setMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 5, (byte) 9);
    UNSAFE.copyMemory(null, block + 8, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 1L, 3);
    UNSAFE.putAddress(block, 77);
    UNSAFE.putLongVolatile(null, block + 8, round);
    String result =
        line("memory", Arrays.toString(bytes), UNSAFE.getAddress(block), UNSAFE.getLong(block + 8));
    UNSAFE.freeMemory(block);
    return result;
  }

  private static String members() {
    UNSAFE.unpark(Thread.currentThread());
    UNSAFE.park(false, 0);
    return line(
        "members",
        UNSAFE.arrayIndexScale(short[].class),
        UNSAFE.addressSize() == Unsafe.ADDRESS_SIZE,
        Unsafe.INVALID_FIELD_OFFSET,
        UNSAFE.getLoadAverage(new double[1], 1) <= 1);
  }

  private static String line(Object... values) {
    return Arrays.toString(values) + "\n";
  }
}
