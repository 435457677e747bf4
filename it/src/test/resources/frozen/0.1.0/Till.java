package frozen;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.Arrays;
import sun.misc.Unsafe;

/** Calls the runtime in every way that rewritten code can, with no two arguments alike. */
public final class Till {
  private static final Unsafe UNSAFE;
  private static final long CASH;
  private static final long LABEL;
  private static final long SALES;
  private static VarHandle salesHandle;
  private static int tills;

  static {
    try {
      Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      UNSAFE = (Unsafe) instance.get(null);
      CASH = UNSAFE.objectFieldOffset(Till.class.getDeclaredField("cash"));
      LABEL = UNSAFE.objectFieldOffset(Till.class.getDeclaredField("label"));
      SALES = UNSAFE.objectFieldOffset(Till.class.getDeclaredField("sales"));
      salesHandle = MethodHandles.lookup().findVarHandle(Till.class, "sales", int.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no such field", e);
    }
  }

  private volatile long cash;
  private String label;
  int sales;
  private boolean open;
  private byte drawer;
  private char currency;
  private float rate;
  private double weight;

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Till till = new Till();
    String last = "";
    // Often enough for linked sites to get generated code.
    for (int round = 0; round < 100; round++) {
      last = till.direct() + linked(till) + arrays() + memory();
    }
    System.out.print(last);
    if (arguments.length > 0) {
      // A call with no site, for the report to have a finding.
      System.out.println(Unsafe.class.getMethod("allocateMemory", long.class).invoke(UNSAFE, 0L));
    }
  }

  private String direct() {
    UNSAFE.getAndAddLong(this, CASH, 3);
    UNSAFE.putOrderedObject(this, LABEL, "first");
    boolean swapped = UNSAFE.compareAndSwapObject(this, LABEL, "first", "second");
    UNSAFE.putInt(this, SALES, (int) salesHandle.getVolatile(this) + 1);
    UNSAFE.fullFence();
    return line("direct", UNSAFE.getLongVolatile(this, CASH), swapped, label, sales);
  }

  private static String linked(Object till) throws ReflectiveOperationException {
    UNSAFE.putBoolean(till, offsetOf("Open"), true);
    UNSAFE.putByte(till, offsetOf("Drawer"), (byte) -2);
    UNSAFE.putCharVolatile(till, offsetOf("Currency"), '$');
    UNSAFE.putFloat(till, offsetOf("Rate"), -1.5f);
    UNSAFE.putDouble(till, offsetOf("Weight"), 2.25);
    Field count = Till.class.getDeclaredField("tills");
    Object statics = UNSAFE.staticFieldBase(count);
    long offset = UNSAFE.staticFieldOffset(count);
    UNSAFE.putInt(statics, offset, 4);
    return line(
        "linked",
        UNSAFE.getBoolean(till, offsetOf("Open")),
        UNSAFE.getByte(till, offsetOf("Drawer")),
        UNSAFE.getCharVolatile(till, offsetOf("Currency")),
        UNSAFE.getFloat(till, offsetOf("Rate")),
        UNSAFE.getDouble(till, offsetOf("Weight")),
        UNSAFE.compareAndSwapInt(statics, offset, 4, 5),
        UNSAFE.compareAndSwapInt(statics, offset, 4, 6),
        tills,
        UNSAFE.compareAndSwapObject(till, offsetOf("Label"), "second", "third"),
        UNSAFE.compareAndSwapObject(till, offsetOf("Label"), "second", "fourth"),
        UNSAFE.getAndSetObject(till, offsetOf("Label"), "fifth"));
  }

  private static long offsetOf(String name) throws ReflectiveOperationException {
    String field = Character.toLowerCase(name.charAt(0)) + name.substring(1);
    return UNSAFE.objectFieldOffset(Till.class.getDeclaredField(field));
  }

  private static String arrays() {
    return declared(new byte[4], new int[] {7, 8}, new String[2]);
  }

  private static String declared(byte[] bytes, int[] ints, String[] names) {
    UNSAFE.putShort(bytes, UNSAFE.arrayBaseOffset(byte[].class) + 1L, (short) 0x0909);
    int before = UNSAFE.getAndAddInt(ints, Unsafe.ARRAY_INT_BASE_OFFSET + 4L, 2);
    long second = (long) Unsafe.ARRAY_OBJECT_BASE_OFFSET + Unsafe.ARRAY_OBJECT_INDEX_SCALE;
    UNSAFE.putObjectVolatile(names, second, "b");
    return line(
        "arrays", Arrays.toString(bytes), before, Arrays.toString(ints), Arrays.toString(names));
  }

  private static String memory() {
    long block = UNSAFE.reallocateMemory(UNSAFE.allocateMemory(8), 16);
    UNSAFE.setMemory(block, 8, (byte) 1);
    UNSAFE.putByte(block + 1, (byte) 2);
    UNSAFE.copyMemory(block, block + 8, 3);
    byte[] bytes = new byte[6];
    UNSAFE.setMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 5, (byte) 9);
    UNSAFE.copyMemory(null, block + 8, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 1L, 3);
    UNSAFE.putAddress(block, 77);
    long pointer = UNSAFE.getAddress(block);
    UNSAFE.freeMemory(block);
    return line("memory", Arrays.toString(bytes), pointer);
  }

  private static String line(Object... values) {
    return Arrays.toString(values) + "\n";
  }
}
