package io.github.fastfields.transformers.rules.comparison;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What one case of a proof assumes about values that are unknown, such as "o is not null" or "o
 * extends tclass". A value is a term: text that is equal only for equal values. When the code asks
 * something that is not assumed either way, the proof starts again, once with each answer.
 */
final class Assumptions {
  static final String NULL = "null";
  static final String THIS = "this";
  private static final String CLASS = "class ";

  private final Map<String, Boolean> answers;
  private @Nullable String open;

  Assumptions(Map<String, Boolean> answers) {
    this.answers = answers;
  }

  static String literal(Type type) {
    return CLASS + type.getDescriptor();
  }

  static String classOf(String object) {
    return CLASS + "of " + object;
  }

  static boolean isClassOfAnObject(String value) {
    return value.startsWith(classOf(""));
  }

  /** The object in a term that {@link #classOf} made. */
  static String objectOf(String type) {
    return type.substring(classOf("").length());
  }

  /** Whether a value is a class or null, so that its {@code equals} compares identities. */
  static boolean isClass(String value) {
    return value.startsWith(CLASS) || value.endsWith(":Ljava/lang/Class;");
  }

  /** Whether all answers given so far were known. If not, nothing that was concluded counts. */
  boolean sufficed() {
    return open == null;
  }

  /** These assumptions, and an answer to the first question that they left open. */
  Assumptions with(boolean answer) {
    Map<String, Boolean> more = new HashMap<>(answers);
    more.put(Objects.requireNonNull(open), answer);
    return new Assumptions(more);
  }

  private boolean ask(String question) {
    Boolean answer = answers.get(question);
    if (answer == null && open == null) {
      open = question;
    }
    return answer != null && answer;
  }

  boolean isNull(String value) {
    return value.equals(NULL)
        || (!value.equals(THIS) && !value.startsWith(CLASS) && ask(value + " is null"));
  }

  boolean isZero(String number) {
    return number.equals("0") || (!number.equals("1") && ask(number + " is 0"));
  }

  boolean areSame(String one, String other) {
    if (one.equals(other)) {
      return true;
    } else if (isNull(one) || isNull(other)) {
      return isNull(one) && isNull(other);
    }
    return ask(one.compareTo(other) < 0 ? one + " is " + other : other + " is " + one);
  }

  boolean isInstance(String object, String type) {
    return !isNull(object)
        && !isNull(type)
        && (areSame(classOf(object), type) || ask(object + " extends " + type));
  }
}
