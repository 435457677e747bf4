package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.TreeSet;
import sun.misc.Unsafe;

/** Uses each kind of deprecated member; given an argument, also by name, as probes do. */
public final class EveryMember {
  record Point(int x) {}

  private EveryMember() {}

  public static void main(String[] args) throws Exception {
    Plugin plugin = new Plugin();
    for (int i = 0; i < 500; i++) {
      plugin.getAsInt();
    }
    Object[] cells = {"a", "b"};
    long second =
        UNSAFE.arrayBaseOffset(Object[].class) + (long) UNSAFE.arrayIndexScale(Object[].class);
    System.out.println(
        plugin.getAsInt() + " " + UNSAFE.getAndSetObject(cells, second, "c") + cells[1]);
    long block = UNSAFE.allocateMemory(Unsafe.ADDRESS_SIZE);
    UNSAFE.setMemory(block, UNSAFE.addressSize(), (byte) 1);
    System.out.println(UNSAFE.getInt(block));
    UNSAFE.freeMemory(block);
    UNSAFE.unpark(Thread.currentThread());
    UNSAFE.park(false, 0);
    System.out.println(UNSAFE.getLoadAverage(new double[1], 1) <= 1);
    try {
      UNSAFE.objectFieldOffset(Point.class.getDeclaredField("x"));
    } catch (UnsupportedOperationException expected) {
      System.out.println("records have no offsets");
    }
    if (args.length > 0) {
      useByName(plugin);
    }
  }

  private static void useByName(Plugin plugin) throws ReflectiveOperationException {
    Set<String> members = new TreeSet<>();
    for (Method method : Unsafe.class.getMethods()) {
      members.add(
          method.getName()
              + MethodType.methodType(method.getReturnType(), method.getParameterTypes()));
    }
    for (Field constant : Unsafe.class.getFields()) {
      members.add(constant + "=" + constant.get(null));
    }
    System.out.println(members);
    Field count = Plugin.class.getDeclaredField("count");
    Object offset = Unsafe.class.getMethod("objectFieldOffset", Field.class).invoke(UNSAFE, count);
    Method read = Unsafe.class.getMethod("getIntVolatile", Object.class, long.class);
    System.out.println(
        offset + " " + UNSAFE.objectFieldOffset(count) + " " + read.invoke(UNSAFE, plugin, offset));
    System.out.println(
        Unsafe.class.getMethod("arrayIndexScale", Class.class).invoke(UNSAFE, long[].class));
    Unsafe.class.getMethod("park", boolean.class, long.class).invoke(UNSAFE, false, 1L);
    Unsafe.class.getMethod("storeFence").invoke(UNSAFE);
  }

  /** Stands for a monitoring agent that uses Unsafe as it starts. */
  public static final class EarlierAgent {
    public static void premain(String options) throws ClassNotFoundException {
      Class.forName("sun.misc.Unsafe");
    }
  }
}
