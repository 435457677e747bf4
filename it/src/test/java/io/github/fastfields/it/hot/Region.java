package io.github.fastfields.it.hot;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;

/** An array, a field or native memory, beside a model of the bytes that it should hold. */
final class Region {
  static final List<Class<?>> TYPES =
      List.of(
          boolean.class,
          byte.class,
          short.class,
          char.class,
          int.class,
          long.class,
          float.class,
          double.class,
          Object.class);

  private static final boolean LITTLE_ENDIAN =
      ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);

  final Object base;

  /** The offset or address of its first byte. */
  final long start;

  final Class<?> element;
  final byte[] model;

  /** Reads an element without Unsafe. */
  private final IntToLongFunction reader;

  private Region(Object base, long start, Class<?> element, int length, IntToLongFunction reader) {
    this.base = base;
    this.start = start;
    this.element = element;
    this.model = new byte[length * sizeOf(element)];
    this.reader = reader;
  }

  static Region array(Class<?> element, int bytes) {
    int length = (bytes + sizeOf(element) - 1) / sizeOf(element);
    Object array = Array.newInstance(element, length);
    long start = UNSAFE.arrayBaseOffset(array.getClass());
    return new Region(array, start, element, length, readerOf(array));
  }

  private static IntToLongFunction readerOf(Object base) {
    if (base instanceof byte[] array) {
      return index -> array[index];
    } else if (base instanceof short[] array) {
      return index -> array[index];
    } else if (base instanceof char[] array) {
      return index -> array[index];
    } else if (base instanceof int[] array) {
      return index -> array[index];
    } else if (base instanceof long[] array) {
      return index -> array[index];
    } else if (base instanceof float[] array) {
      return index -> Bits.bitsOf(array[index]);
    } else if (base instanceof double[] array) {
      return index -> Bits.bitsOf(array[index]);
    } else if (base instanceof boolean[] array) {
      return index -> Bits.bitsOf(array[index]);
    }
    return index -> Bits.bitsOf(((Object[]) base)[index]);
  }

  static Region offHeap(int bytes) throws ReflectiveOperationException {
    int words = bytes / Long.BYTES + 1;
    ByteBuffer buffer =
        ByteBuffer.allocateDirect(words * Long.BYTES).order(ByteOrder.nativeOrder());
    Field address = Buffer.class.getDeclaredField("address");
    address.setAccessible(true);
    return new Region(
        null, address.getLong(buffer), long.class, words, at -> buffer.getLong(at * Long.BYTES));
  }

  static Region field(Object holder, Class<?> type) throws ReflectiveOperationException {
    Field field = holder.getClass().getField(Holder.fieldOf(type));
    IntToLongFunction reader =
        unused -> {
          try {
            return Bits.ofBoxed(field.get(holder));
          } catch (IllegalAccessException e) {
            throw new LinkageError("a public field is closed", e);
          }
        };
    return new Region(holder, UNSAFE.objectFieldOffset(field), type, 1, reader);
  }

  static int sizeOf(Class<?> type) {
    if (type == Object.class) {
      return UNSAFE.arrayIndexScale(Object[].class);
    } else if (type == boolean.class || type == byte.class) {
      return 1;
    } else if (type == short.class || type == char.class) {
      return 2;
    }
    return type == int.class || type == float.class ? 4 : 8;
  }

  /** Gives primitive memory something to be copied. */
  Region scrambled(Random random) {
    for (int at = 0; at < model.length; at++) {
      model[at] = (byte) (random.nextLong() & allowedBits(1));
      UNSAFE.putByte(base, start + at, model[at]);
    }
    return this;
  }

  /** The bits that a value of this many bytes may have here. */
  long allowedBits(int size) {
    long all = -1L >>> (Long.SIZE - Byte.SIZE * size);
    return element == Object.class
        ? 0xFF
        : element == boolean.class ? all & 0x0101010101010101L : all;
  }

  long expected(int at, int size) {
    long bits = 0;
    for (int i = 0; i < size; i++) {
      bits |= (model[at + i] & 0xFFL) << shiftOf(i, size);
    }
    return bits;
  }

  void expect(int at, int size, long bits) {
    for (int i = 0; i < size; i++) {
      model[at + i] = (byte) (bits >>> shiftOf(i, size));
    }
  }

  private static int shiftOf(int position, int size) {
    return Byte.SIZE * (LITTLE_ENDIAN ? position : size - 1 - position);
  }

  /** Throws unless the memory equals the model. */
  void check() {
    int size = sizeOf(element);
    for (int index = 0; index < model.length / size; index++) {
      long held = reader.applyAsLong(index) & allowedBits(size);
      if (held != expected(index * size, size)) {
        throw new IllegalStateException(
            "element %d is %x, but the bytes should be %s"
                .formatted(index, held, Arrays.toString(model)));
      }
    }
  }

  @Override
  public String toString() {
    return base == null ? "native memory" : base.getClass().getSimpleName();
  }
}
