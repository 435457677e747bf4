package io.github.fastfields.transformers.rules.locking;

import java.util.ArrayList;
import java.util.List;
import java.util.Vector;

/**
 * The methods of {@code Vector}, on an {@code ArrayList}. A call that is bound to fail is made on a
 * real {@code Vector} with the same elements, so that it throws what this JDK's would.
 */
@SuppressWarnings({"JdkObsolete", "NonApiType"})
final class VectorTemplate {
  private VectorTemplate() {}

  static boolean has(List<Object> list, int index) {
    return index >= 0 && index < ((ArrayList<Object>) list).size();
  }

  static Vector<Object> asVector(List<Object> list) {
    return new Vector<>(list);
  }

  static Object get(List<Object> list, int index) {
    return has(list, index) ? ((ArrayList<Object>) list).get(index) : asVector(list).get(index);
  }

  static Object elementAt(List<Object> list, int index) {
    return has(list, index)
        ? ((ArrayList<Object>) list).get(index)
        : asVector(list).elementAt(index);
  }

  static Object firstElement(List<Object> list) {
    return list.isEmpty() ? asVector(list).firstElement() : list.get(0);
  }

  static Object lastElement(List<Object> list) {
    return list.isEmpty() ? asVector(list).lastElement() : list.get(list.size() - 1);
  }

  static Object set(List<Object> list, int index, Object element) {
    return has(list, index) ? list.set(index, element) : asVector(list).set(index, element);
  }

  static void setElementAt(List<Object> list, Object element, int index) {
    if (has(list, index)) {
      list.set(index, element);
    } else {
      asVector(list).setElementAt(element, index);
    }
  }

  static void add(List<Object> list, int index, Object element) {
    if (index >= 0 && index <= list.size()) {
      list.add(index, element);
    } else {
      asVector(list).add(index, element);
    }
  }

  static void addElement(List<Object> list, Object element) {
    ((ArrayList<Object>) list).add(element);
  }

  static void insertElementAt(List<Object> list, Object element, int index) {
    if (index >= 0 && index <= list.size()) {
      list.add(index, element);
    } else {
      asVector(list).insertElementAt(element, index);
    }
  }

  /** Unlike the others, {@code Vector.remove} invalidates iterators even when it fails. */
  static Object remove(List<Object> list, int index) {
    if (has(list, index)) {
      return list.remove(index);
    }
    ((ArrayList<Object>) list).trimToSize();
    return asVector(list).remove(index);
  }

  static void removeElementAt(List<Object> list, int index) {
    if (has(list, index)) {
      list.remove(index);
    } else {
      asVector(list).removeElementAt(index);
    }
  }

  static boolean removeElement(List<Object> list, Object element) {
    return list.remove(element);
  }

  static void removeAllElements(List<Object> list) {
    list.clear();
  }

  static void copyInto(List<Object> list, Object[] array) {
    System.arraycopy(list.toArray(), 0, array, 0, list.size());
  }
}
