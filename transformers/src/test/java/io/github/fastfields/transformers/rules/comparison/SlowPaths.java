package io.github.fastfields.transformers.rules.comparison;

import io.github.fastfields.transformers.compilers.jvm.internal.Intrinsics;
import io.github.fastfields.transformers.testing.Transcript;
import java.util.Objects;
import java.util.concurrent.Callable;

/** The ways in which people and compilers write a slow path, and near misses. */
@SuppressWarnings({"ReferenceEquality", "UnusedVariable"})
final class SlowPaths implements Callable<String> {
  private static final StringBuilder LOG = new StringBuilder();
  private final Class<?> type = Number.class;
  private final Class<?> base = Exception.class;
  private int passed;

  static final class Types {
    static final Class<?> BASE = Exception.class;
  }

  static final class Noisy {
    static final Class<?> ANY = Object.class;

    static {
      LOG.append("initialised");
    }
  }

  boolean afterJoins(Object o, Object other, boolean one, boolean two) {
    if (o == null) {
      return false;
    }
    if (((one || two) && other == null) || o.getClass() != base) { // type-check: direct
      if (!base.isInstance(o)) {
        return false;
      }
    }
    return true;
  }

  boolean assignable(Object o) {
    return o.getClass() == base || base.isAssignableFrom(o.getClass()); // type-check: direct
  }

  boolean assignableToOther(Object o) {
    return o.getClass() == base || type.isAssignableFrom(o.getClass()); // type-check: kept
  }

  int nullChecked(Object o, Object other) {
    if (o == null || o.getClass() != base) { // type-check: direct
      check(o, o, 100);
    }
    if (o.getClass() != base) { // type-check: kept
      check(o, other, 2);
    }
    return ++passed;
  }

  private void check(Object o, Object required, int code) {
    Intrinsics.checkNotNullExpressionValue(required, "required");
    if (!base.isInstance(Objects.requireNonNull(o))) {
      throw new ClassCastException("code " + code);
    }
  }

  int deadLocal(Object o) {
    if (o.getClass() != base) { // type-check: direct
      boolean fits = base.isInstance(o);
      if (!fits) {
        throw new ClassCastException();
      }
    }
    return ++passed;
  }

  boolean liveLocal(Object o) {
    boolean inherits = false;
    if (o.getClass() != base) { // type-check: kept
      inherits = base.isInstance(o);
    }
    passed++;
    return inherits;
  }

  boolean localOfHandler(Object o) {
    boolean inherits = false;
    try {
      if (o.getClass() != base) { // type-check: kept
        inherits = base.isInstance(o);
      }
      throw new IllegalStateException();
    } catch (IllegalStateException expected) {
      return inherits;
    }
  }

  int cast(Object o) {
    if (o.getClass() != Exception.class) { // type-check: direct
      Exception checked = (Exception) o;
    }
    return ++passed;
  }

  static boolean foreignConstant(Object o) {
    return o.getClass() == Types.BASE || Types.BASE.isInstance(o); // type-check: direct
  }

  boolean initialisesOnTheWay(Object o) {
    return o.getClass() == base || (Noisy.ANY != o && base.isInstance(o)); // type-check: kept
  }

  @Override
  public String call() {
    Transcript steps = new Transcript();
    for (Object o : new Object[] {new Exception(), new IllegalStateException(), 1, null}) {
      steps.add(() -> afterJoins(o, null, true, false)).add(() -> afterJoins(o, o, false, true));
      steps.add(() -> assignable(o)).add(() -> assignableToOther(o));
      steps.addType(() -> nullChecked(o, o)).addType(() -> nullChecked(o, null));
      steps.add(() -> deadLocal(o)).add(() -> liveLocal(o)).add(() -> localOfHandler(o));
      steps.add(() -> cast(o)).add(() -> foreignConstant(o));
      steps.add(() -> initialisesOnTheWay(o)).add(() -> LOG);
    }
    return steps.toString();
  }
}
