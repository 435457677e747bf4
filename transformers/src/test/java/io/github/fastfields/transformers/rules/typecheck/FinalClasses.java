package io.github.fastfields.transformers.rules.typecheck;

import io.github.fastfields.transformers.testing.Transcript;
import java.util.concurrent.Callable;

/** Comparisons with classes that have no subclass, and with those that only seem so. */
@SuppressWarnings({"EqualsGetClass", "EqualsHashCode", "YodaCondition"})
final class FinalClasses implements Callable<String> {
  static final class Leaf {
    @Override
    public boolean equals(Object o) {
      return o != null && getClass() == o.getClass(); // type-check: direct
    }
  }

  static class Open {
    @Override
    public boolean equals(Object o) {
      return o != null && getClass() == o.getClass();
    }
  }

  static final class Closed extends Open {
    boolean sameClass(Object o) {
      return o.getClass() == getClass(); // type-check: direct
    }
  }

  static boolean isTranscript(Object o) {
    return Transcript.class == o.getClass(); // type-check: direct
  }

  @Override
  public String call() {
    Transcript steps = new Transcript();
    Object[] objects = {new Leaf(), new Open(), new Closed(), "text", new String[0], steps, null};
    for (Object o : objects) {
      steps.add(() -> o.getClass() == Leaf.class); // type-check: direct
      steps.add(() -> String.class != o.getClass()); // type-check: direct
      steps.add(() -> String.class.equals(o.getClass())); // type-check: direct
      steps.add(() -> isTranscript(o) + " " + new Closed().sameClass(o));
      steps.add(() -> new Leaf().equals(o) + " " + new Open().equals(o));
      steps.add(() -> o.getClass() == Open.class);
      steps.add(() -> o.getClass() == Object[].class);
      steps.add(() -> o.getClass() == (o instanceof Open ? Open.class : Leaf.class));
      steps.add(() -> (o instanceof Open ? Open.class : Leaf.class) == o.getClass());
    }
    return steps.toString();
  }
}
