package io.github.fastfields.transformers.rules.comparison;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;

/** The forms in which tools write {@code equals}, each compared on every pair of tricky values. */
@SuppressWarnings({
  "EqualsHashCode",
  "EqualsGetClass",
  "PatternMatchingInstanceof",
  "EqualsUnsafeCast",
  "ObjectEqualsForPrimitives",
  "EqualsWrongThing"
})
final class Values implements Callable<String> {
  record Small(int i, short s, byte b, boolean z, char c) {} // value-equals: direct

  record Wide(long l, float f, double d) {} // value-equals: direct

  record Named(int i, int j, String name) {}

  record Large(long a, long b, long c, long d, long e) {} // value-equals: kept

  static class Fields {
    final int i;
    final byte b;
    final long l;
    final float f;
    final double d;
    volatile int v;

    Fields(long whole, double fraction) {
      i = (int) (whole >> 8);
      b = (byte) whole;
      l = whole >> 32 << 32;
      f = (float) fraction;
      d = fraction;
    }
  }

  static class Idea extends Fields {
    Idea(long whole, double fraction) {
      super(whole, fraction);
    }

    @Override
    public boolean equals(Object o) {
      if (o == null || getClass() != o.getClass()) {
        return false;
      }
      Idea that = (Idea) o;
      return i == that.i && Float.compare(that.f, f) == 0 && l == that.l; // value-equals: direct
    }
  }

  static class Eclipse extends Fields {
    Eclipse(long whole, double fraction) {
      super(whole, fraction);
    }

    @Override
    public boolean equals(Object o) {
      if (!(o instanceof Eclipse other)) {
        return false;
      }
      if (Double.doubleToLongBits(d) != Double.doubleToLongBits(other.d)) { // value-equals: direct
        return false;
      }
      if (!Objects.equals(f, other.f)) {
        return false;
      }
      return b == other.b;
    }
  }

  static class Operator extends Fields {
    Operator(long whole, double fraction) {
      super(whole, fraction);
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Operator // value-equals: direct
          && f == ((Operator) o).f
          && d == ((Operator) o).d;
    }
  }

  static class Lombok {
    private final int x;
    private final double y;

    Lombok(long x, double y) {
      this.x = (int) x;
      this.y = y;
    }

    int getX() {
      return x;
    }

    double getY() {
      return y;
    }

    boolean canEqual(Object other) {
      return other instanceof Lombok;
    }

    @Override
    public boolean equals(Object o) {
      if (!(o instanceof Lombok)) {
        return false;
      }
      Lombok other = (Lombok) o;
      if (!other.canEqual(this)) {
        return false;
      }
      if (this.getX() != other.getX()) { // value-equals: direct
        return false;
      }
      if (Double.compare(this.getY(), other.getY()) != 0) {
        return false;
      }
      return true;
    }
  }

  static final class Proxy extends Lombok {
    Proxy(long x, double y) {
      super(x, y);
    }

    @Override
    int getX() {
      return 0;
    }
  }

  static class Volatile extends Fields {
    Volatile(long whole, double fraction) {
      super(whole, fraction);
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Volatile that && i == that.i && v == that.v; // value-equals: kept
    }
  }

  static class Crossed extends Fields {
    Crossed(long whole, double fraction) {
      super(whole, fraction);
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Crossed that && i == that.i && b == that.i;
    }
  }

  static class Either extends Fields {
    Either(long whole, double fraction) {
      super(whole, fraction);
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Either that && (i == that.i || b == that.b);
    }
  }

  @Override
  public String call() {
    List<Object> values = new ArrayList<>(Arrays.asList(null, "text"));
    for (long n : new long[] {0, 1, -1, 255, Integer.MIN_VALUE, 1L << 32, Long.MIN_VALUE}) {
      for (double x : new double[] {0, -0.0, Double.NaN, Double.longBitsToDouble(-1)}) {
        values.add(new Small((int) n, (short) (n >> 32), (byte) n, x == 0, (char) n));
        values.addAll(List.of(new Wide(n, (float) x, x), new Named(0, (int) n, "" + x)));
        values.addAll(List.of(new Large(n, n, n, n, n), new Idea(n, x), new Idea(n, x) {}));
        values.addAll(List.of(new Eclipse(n, x), new Operator(n, x), new Lombok(n, x)));
        values.addAll(List.of(new Proxy(n, x), new Volatile(n, x), new Crossed(n, x)));
        values.add(new Either(n, x));
      }
    }
    BitSet equal = new BitSet();
    int pair = 0;
    for (Object one : values.subList(1, values.size())) {
      for (Object other : values) {
        equal.set(pair++, one.equals(other));
      }
    }
    return equal.toString();
  }
}
