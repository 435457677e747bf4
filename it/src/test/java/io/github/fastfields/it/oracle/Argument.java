package io.github.fastfields.it.oracle;

import io.github.fastfields.it.oracle.Hierarchy.Slot;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import sun.misc.Unsafe;

/** An argument of a step, in terms that do not depend on a JVM's layout or addresses. */
interface Argument extends Serializable {
  Object in(World world) throws ReflectiveOperationException;

  record Literal(Serializable value) implements Argument {
    @Override
    public Object in(World world) {
      return value;
    }
  }

  /** A value that changes from round to round, with only the bits of {@code mask}. */
  record Value(Kind kind, long seed, long mask) implements Argument {
    /** With negative zeros and signalling NaNs of both widths. */
    private static final long[] EDGES = {
      0, 1, -1, 0x80, 0x8000, 0x80000000L, Long.MIN_VALUE, 0x7FA00001, 0x7FF4000000000001L
    };

    @Override
    public Object in(World world) {
      SplittableRandom random = new SplittableRandom(seed + world.round());
      long bits = random.nextBoolean() ? random.nextLong() : EDGES[random.nextInt(EDGES.length)];
      return kind.fromBits(bits & mask);
    }
  }

  /** In two rounds out of three what a read gives, so that comparisons both succeed and fail. */
  record Expected(Step read, Argument otherwise) implements Argument {
    @Override
    public Object in(World world) throws ReflectiveOperationException {
      return world.round() % 3 == 1 ? otherwise.in(world) : world.perform(read);
    }
  }

  record Instance(String className) implements Argument {
    @Override
    public Object in(World world) {
      return world.instanceOf(className);
    }
  }

  record Reflected(Slot slot) implements Argument {
    @Override
    public Object in(World world) throws ReflectiveOperationException {
      return world.fieldOf(slot, false);
    }
  }

  record StaticBase(Slot slot) implements Argument {
    @Override
    public Object in(World world) throws ReflectiveOperationException {
      return world.call("staticFieldBase", world.fieldOf(slot, false));
    }
  }

  record FieldOffset(Slot slot, int bytesIn) implements Argument {
    @Override
    public Object in(World world) throws ReflectiveOperationException {
      String query = slot.isStatic() ? "staticFieldOffset" : "objectFieldOffset";
      return (Long) world.call(query, world.fieldOf(slot, false)) + bytesIn;
    }
  }

  record ArrayOf(Kind element) implements Argument {
    @Override
    public Object in(World world) {
      return world.arrayOf(element);
    }
  }

  /** The position counts bytes, or elements in an array of references. */
  record ElementOffset(Kind element, int position) implements Argument {
    @Override
    public Object in(World world) throws ReflectiveOperationException {
      long scale = element.isReference() ? Unsafe.ARRAY_OBJECT_INDEX_SCALE : 1;
      return (Integer) world.call("arrayBaseOffset", element.type.arrayType()) + position * scale;
    }
  }

  record Address(int position) implements Argument {
    @Override
    public Object in(World world) {
      return world.block() + position;
    }
  }

  record NewBuffer(boolean direct) implements Argument {
    @Override
    public Object in(World world) {
      return direct ? ByteBuffer.allocateDirect(1) : ByteBuffer.allocate(1);
    }
  }
}
