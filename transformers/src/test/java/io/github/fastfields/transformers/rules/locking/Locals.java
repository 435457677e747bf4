package io.github.fastfields.transformers.rules.locking;

import io.github.fastfields.transformers.testing.Transcript;
import java.util.List;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** Objects that stay in their method, and each way of leaving it. */
@SuppressWarnings({
  "JdkObsolete",
  "ModifyCollectionInEnhancedForLoop",
  "ModifiedButNotUsed",
  "WaitNotInLoop"
})
final class Locals implements Callable<String> {
  private static Object saved;

  static final class Carrier extends RuntimeException {
    private static final long serialVersionUID = 1;

    Carrier(Object load) {
      super(load.getClass().getName());
    }
  }

  static String loop(int count) {
    StringBuffer text = null;
    for (long i = 0; i < count; i++) {
      if (text == null) {
        text = new StringBuffer(4); // lock-elision: direct
      }
      text = text.append(i % 2 == 0 ? "even" : null).append((StringBuffer) null).insert(0, i);
    }
    return text == null ? "none" : text.reverse().substring(count * 5);
  }

  static String either(boolean which) {
    CharSequence text =
        which
            ? new StringBuffer("a") // lock-elision: direct
            : new StringBuffer().append(which); // lock-elision: direct
    return text.toString();
  }

  static Object returned() {
    return new StringBuffer().append("a"); // lock-elision: kept
  }

  static Object chained() {
    StringBuffer text = new StringBuffer(); // lock-elision: kept
    saved = text.append("a").reverse();
    return saved;
  }

  static String mixed(StringBuffer given) {
    StringBuffer text = given == null ? new StringBuffer() : given; // lock-elision: kept
    return text.append("a").toString();
  }

  static String mixedButUnused(StringBuffer given, boolean own) {
    String result = "";
    if (own) {
      given = new StringBuffer(); // lock-elision: kept
      result = given.toString();
    }
    return result;
  }

  static Object indexed(int operation, int index) {
    Vector<String> list = new Vector<>(); // lock-elision: direct
    list.addElement(null);
    list.add("b");
    switch (operation) {
      case 0 -> list.add(list.get(index));
      case 1 -> list.add(list.elementAt(index));
      case 2 -> list.add(list.set(index, "c"));
      case 3 -> list.setElementAt("c", index);
      case 4 -> list.add(index, "c");
      case 5 -> list.insertElementAt("c", index);
      case 6 -> list.add(list.remove(index));
      case 7 -> list.removeElementAt(index);
      case 8 -> list.copyInto(new String[index + 1]);
      default -> list.add(list.removeElement(null) + " " + list.indexOf("b"));
    }
    return list.toString();
  }

  static Object ends(int capacity, boolean first) {
    Vector<Integer> list = new Vector<>(capacity, 3); // lock-elision: direct
    for (int i = 0; i < capacity; i++) {
      list.add(i);
    }
    return first ? list.firstElement() : list.lastElement();
  }

  static int iterated(int removed) {
    List<Integer> list = new Vector<>(List.of(1, 2, 3)); // lock-elision: direct
    int sum = 0;
    for (int element : list) {
      try {
        sum += removed == 0 ? element : list.remove(removed);
      } catch (ArrayIndexOutOfBoundsException expected) {
        sum--;
      }
    }
    return sum;
  }

  static int removesWhileIterating() {
    Vector<String> list = new Vector<>(List.of("a", "b")); // lock-elision: kept
    for (String element : list) {
      list.remove(element + " is absent");
    }
    return list.size();
  }

  static int plainLock(int divisor) {
    Object lock = new Object(); // lock-elision: direct
    synchronized (lock) {
      synchronized (lock) {
        return 1 / divisor;
      }
    }
  }

  static boolean observedLock() {
    Object lock = new Object(); // lock-elision: kept
    synchronized (lock) {
      lock.notifyAll();
      return Thread.holdsLock(lock);
    }
  }

  static int maybeNull(boolean isNull) {
    Object lock = isNull ? null : new Object(); // lock-elision: kept
    synchronized (lock) {
      return 1;
    }
  }

  @Override
  public String call() {
    Transcript steps = new Transcript();
    for (int n = -1; n < 4; n++) {
      int index = n;
      steps.add(() -> loop(index)).add(() -> either(index > 0));
      steps.add(() -> ends(index, true)).add(() -> ends(index, false));
      steps.addType(() -> iterated(index)).add(() -> plainLock(index));
      // The message for a negative index gives the capacity, which is not kept.
      IntStream.range(0, 10).forEach(operation -> steps.addType(() -> indexed(operation, index)));
      steps.add(() -> indexed(0, index + 1)).add(() -> maybeNull(index > 0));
    }
    steps.add(() -> returned().getClass() + " " + chained().getClass());
    steps.add(() -> mixed(null) + mixedButUnused(null, true));
    steps.add(Locals::removesWhileIterating).add(Locals::observedLock);
    StringBuffer captured = new StringBuffer(); // lock-elision: kept
    steps.add(() -> captured.getClass());
    steps.add(() -> new Object[] {new Vector<>()}[0].getClass()); // lock-elision: kept
    steps.add(() -> new Carrier(new Vector<>())); // lock-elision: kept
    steps.add(() -> new Vector<>().iterator().getClass()); // lock-elision: kept
    steps.add(() -> new Vector<>().subList(0, 0).getClass()); // lock-elision: kept
    steps.add(() -> new Vector<>().capacity()); // lock-elision: kept
    steps.add(() -> new Vector<>().getClass()); // lock-elision: kept
    steps.add(() -> (Object) new Vector<>() instanceof Vector); // lock-elision: kept
    steps.add(() -> new Object().equals(saved));
    return steps.toString();
  }
}
