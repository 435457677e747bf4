package io.github.fastfields.it.stress.rewritten;

/** Two numbers, a long and a reference, each touched only through Unsafe. No field is volatile. */
public interface Cells {
  /** The system property that chooses the kind of site: {@code direct} or {@code linked}. */
  String SITES = "stress.sites";

  static Cells create() {
    return Choice.DIRECT ? new DirectCells() : new LinkedCells();
  }

  /** Constant, so that compilers see one kind of cells. */
  final class Choice {
    private static final boolean DIRECT = System.getProperty(SITES).equals("direct");

    private Choice() {}
  }

  int x();

  int y();

  void setX(int value);

  void setY(int value);

  int xVolatile();

  int yVolatile();

  void setXVolatile(int value);

  void setYVolatile(int value);

  void setYOrdered(int value);

  boolean swapX(int expected, int value);

  int addToX(int delta);

  long wideVolatile();

  void setWideVolatile(long value);

  boolean swapReference(Object expected, Object value);
}
