package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.rules.unsafe.offset.Known;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.Value;

/**
 * What holds for a value on every path that reaches an instruction.
 *
 * @param types the static types that it may have; none if it is always null
 * @param known the class, name, field or offset that it is
 * @param holder the class from whose static field it was read
 * @param sources for a {@code long}, the static reads and the calls that it may be the result of
 */
record Fact(
    int size,
    Set<Type> types,
    @Nullable Known known,
    @Nullable String holder,
    Set<AbstractInsnNode> sources)
    implements Value {

  static final Type OBJECT = Type.getType(Object.class);

  /** Bounds how often a value can change while the analysis settles. */
  private static final int TYPE_LIMIT = 8;

  static Fact of(Type type) {
    Set<Type> types = type.equals(BasicInterpreter.NULL_TYPE) ? Set.of() : Set.of(type);
    return new Fact(type.getSize(), types, null, null, Set.of());
  }

  @Override
  public int getSize() {
    return size;
  }

  Fact being(@Nullable Known value) {
    return new Fact(size, types, value, holder, sources);
  }

  Fact heldBy(@Nullable String className) {
    return new Fact(size, types, known, className, sources);
  }

  Fact madeBy(AbstractInsnNode source) {
    return types.contains(Type.LONG_TYPE)
        ? new Fact(size, types, known, holder, Set.of(source))
        : this;
  }

  @Nullable Known known(Known.Kind kind) {
    return known != null && known.kind() == kind ? known : null;
  }

  /** What holds where this path meets another. */
  Fact or(Fact other) {
    if (equals(other)) {
      return this;
    }
    Set<Type> either = union(types, other.types);
    return new Fact(
        Math.min(size, other.size),
        either.size() > TYPE_LIMIT || either.contains(OBJECT) ? Set.of(OBJECT) : either,
        Objects.equals(known, other.known) ? known : null,
        Objects.equals(holder, other.holder) ? holder : null,
        union(sources, other.sources));
  }

  private static <T> Set<T> union(Set<T> left, Set<T> right) {
    if (left.containsAll(right)) {
      return left;
    }
    Set<T> all = new HashSet<>(left);
    all.addAll(right);
    return all;
  }
}
