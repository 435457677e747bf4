package io.github.fastfields.transformers.rules.comparison;

import io.github.fastfields.transformers.testing.Transcript;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Exact tests in front of instance tests, and near misses. */
@SuppressWarnings({"ReferenceEquality", "YodaCondition", "ReturnValueIgnored"})
class PreChecks implements Callable<String> {
  static class Base {}

  static class Sub extends Base {}

  private static final Class<?> STATIC = Base.class;
  private final Class<?> tclass;
  private final Class<?> cclass;
  private Class<?> variable = Base.class;
  private int effects;

  PreChecks() {
    this(null, null);
  }

  PreChecks(Class<?> tclass, Class<?> cclass) {
    this.tclass = tclass;
    this.cclass = cclass;
  }

  Object helper(Object o) {
    if (o == null || o.getClass() != tclass || cclass != null) { // type-check: direct
      fullCheck(o);
    }
    return "ok";
  }

  private void fullCheck(Object o) {
    if (!tclass.isInstance(o)) {
      throw new ClassCastException("wrong");
    }
    if (cclass != null) {
      effects++;
    }
  }

  Object two(Object o, Object value) {
    if (o == null
        || o.getClass() != tclass // type-check: direct
        || (value != null && cclass != null && cclass != value.getClass())) { // type-check: direct
      checkBoth(o, value);
    }
    return "ok";
  }

  private void checkBoth(Object o, Object value) {
    if (!tclass.isInstance(o) || (value != null && cclass != null && !cclass.isInstance(value))) {
      throw new ClassCastException();
    }
  }

  Object inline(Object o) {
    if (o == null || o.getClass() != tclass) { // type-check: direct
      if (!tclass.isInstance(o)) {
        throw new IllegalArgumentException(
            "expected "
                + tclass.getName()
                + ", not "
                + (o == null ? "null" : o.getClass().getName()));
      }
    }
    return "ok";
  }

  /** As Kotlin up to 1.4 throws. */
  Object castThrow(Object o) throws Throwable {
    if (o.getClass() != tclass && !tclass.isInstance(o)) { // type-check: direct
      throw (Throwable)
          (Object)
              new IllegalArgumentException(tclass.getName().concat(o.getClass().getName()).trim());
    }
    return "ok";
  }

  Object reversed(Object o) {
    if (STATIC == o.getClass()) { // type-check: direct
      return "ok";
    }
    STATIC.cast(o);
    return "ok";
  }

  Object literal(Object o) {
    if (!o.getClass().equals(Base.class)) { // type-check: direct
      requireBase(o);
    }
    return "ok";
  }

  private static void requireBase(Object o) {
    if (!(o instanceof Base)) {
      throw new IllegalStateException(String.valueOf(o));
    }
  }

  static boolean either(Object o, Class<?> c) {
    return o.getClass() == c || c.isInstance(o); // type-check: direct
  }

  Object inObjectLocal(Object o, boolean which) {
    Object type = which ? tclass : cclass;
    if (type instanceof Class && o.getClass() != type) { // type-check: direct
      ((Class<?>) type).cast(o);
    }
    return "ok";
  }

  static boolean maybeNoClass(Object o, Object type) {
    return type instanceof Class<?> c
        && (o.getClass() == type || c.isInstance(o)); // type-check: kept
  }

  Object inLoop(Object... all) {
    for (Object o : all) {
      if (!Objects.equals(tclass, o.getClass())) { // type-check: direct
        checkBoth(o, null);
      }
    }
    return "ok";
  }

  Object withEffect(Object o) {
    if (o == null || o.getClass() != tclass) { // type-check: kept
      fullCheck(o);
    }
    return effects;
  }

  Object overridable(Object o) {
    if (o.getClass() != tclass) { // type-check: kept
      openCheck(o);
    }
    return "ok";
  }

  void openCheck(Object o) {
    checkBoth(o, null);
  }

  Object notFinal(Object o) {
    return o.getClass() == variable || variable.isInstance(o); // type-check: kept
  }

  Object otherClass(Object o) {
    return o.getClass() == tclass || cclass.isInstance(o); // type-check: kept
  }

  Object otherObject(Object o, Object other) {
    return o.getClass() == tclass || tclass.isInstance(other); // type-check: kept
  }

  Object otherResult(Object o) {
    if (o.getClass() == tclass) { // type-check: kept
      return "exact";
    }
    return tclass.isInstance(o) ? "subclass" : "neither";
  }

  Object strict(Object o) {
    if (o.getClass() != tclass) {
      throw new ClassCastException();
    }
    return "ok";
  }

  @Override
  public String call() {
    variable = Base.class;
    Transcript steps = new Transcript();
    Class<?>[] types = {Base.class, Sub.class, CharSequence.class, Object[].class, null};
    Object[] objects = {new Base(), new Sub(), "text", new String[0], null};
    for (Class<?> first : types) {
      for (Class<?> second : types) {
        PreChecks checks = new PreChecks(first, second);
        for (Object o : objects) {
          steps.add(() -> checks.helper(o)).add(() -> checks.inline(o));
          steps.add(() -> checks.reversed(o)).addType(() -> checks.literal(o));
          steps.add(() -> either(o, first)).add(() -> checks.inLoop(o, o));
          steps.add(() -> checks.withEffect(o)).add(() -> checks.overridable(o));
          steps.add(() -> checks.notFinal(o)).add(() -> checks.otherClass(o));
          steps.add(() -> checks.castThrow(o));
          steps.add(() -> checks.otherResult(o)).add(() -> checks.strict(o));
          steps.add(() -> checks.inObjectLocal(o, true)).add(() -> maybeNoClass(o, first));
          for (Object other : objects) {
            steps.add(() -> checks.two(o, other)).add(() -> checks.otherObject(o, other));
          }
        }
      }
    }
    // The JVM names the loader of a class, with its identity, when a cast fails.
    return steps.toString().replaceAll("@\\p{XDigit}+", "");
  }
}
