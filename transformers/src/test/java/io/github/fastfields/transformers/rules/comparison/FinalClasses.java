package io.github.fastfields.transformers.rules.comparison;

import io.github.fastfields.transformers.testing.Transcript;
import java.util.concurrent.Callable;

/** Exact tests, and tests against final classes. None is a site. */
@SuppressWarnings({"EqualsGetClass", "EqualsHashCode", "YodaCondition"})
final class FinalClasses implements Callable<String> {
  static final class Leaf {
    @Override
    public boolean equals(Object o) {
      return o != null && getClass() == o.getClass();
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
      return o.getClass() == getClass();
    }
  }

  static final class PreCheck {
    static boolean isText(Object o) {
      return o.getClass() == String.class || o instanceof String;
    }
  }

  static boolean isTranscript(Object o) {
    return Transcript.class == o.getClass();
  }

  @Override
  public String call() {
    Transcript steps = new Transcript();
    Object[] objects = {new Leaf(), new Open(), new Closed(), "text", new String[0], steps, null};
    for (Object o : objects) {
      steps.add(() -> o.getClass() == Leaf.class);
      steps.add(() -> String.class != o.getClass());
      steps.add(() -> String.class.equals(o.getClass()));
      steps.add(() -> isTranscript(o) + " " + new Closed().sameClass(o));
      steps.add(() -> new Leaf().equals(o) + " " + new Open().equals(o));
      steps.add(() -> o.getClass() == Open.class).add(() -> PreCheck.isText(o));
      steps.add(() -> o.getClass() == Object[].class);
      steps.add(() -> o.getClass() == (o instanceof Open ? Open.class : Leaf.class));
      steps.add(() -> (o instanceof Open ? Open.class : Leaf.class) == o.getClass());
    }
    return steps.toString();
  }
}
