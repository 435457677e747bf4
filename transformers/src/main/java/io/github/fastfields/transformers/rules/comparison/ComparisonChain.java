package io.github.fastfields.transformers.rules.comparison;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * The end of an {@code equals}: from {@code start} on, it returns whether all the fields are equal.
 *
 * @param other the local that holds the other object
 * @param cast the class that it is cast to at each read, or null
 * @param throughOpenGetters whether the fields are read by getters that a subclass may override
 */
record ComparisonChain(
    AbstractInsnNode start,
    List<FieldComparison> fields,
    int other,
    @Nullable String cast,
    boolean throughOpenGetters) {

  String before() {
    return joined(" == ", " && ");
  }

  String after() {
    return "((" + joined(" ^ ", ") | (") + ")) == 0";
  }

  private String joined(String operator, String separator) {
    List<String> parts = new ArrayList<>();
    for (FieldComparison test : fields) {
      parts.add(test.field().name + operator + "that." + test.field().name);
    }
    return String.join(separator, parts);
  }
}
