package io.github.fastfields.it.oracle;

import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;
import sun.misc.Unsafe;

/** A method of Unsafe that the JDK refuses. The list comes from the JDK, not from fastfields. */
public record Call(String name, List<Class<?>> parameters, Class<?> result)
    implements Serializable {
  private static final Set<String> NEVER_REFUSED =
      Set.of(
          "getUnsafe",
          "addressSize",
          "pageSize",
          "arrayIndexScale",
          "allocateInstance",
          "throwException",
          "park",
          "unpark",
          "getLoadAverage",
          "loadFence",
          "storeFence",
          "fullFence",
          "shouldBeInitialized",
          "ensureClassInitialized");

  static final List<Call> ALL =
      Arrays.stream(Unsafe.class.getDeclaredMethods())
          .filter(method -> Modifier.isPublic(method.getModifiers()))
          .filter(method -> !NEVER_REFUSED.contains(method.getName()))
          .sorted(Comparator.comparing(Method::toString))
          .map(m -> new Call(m.getName(), List.of(m.getParameterTypes()), m.getReturnType()))
          .toList();

  /** Those that access one value at a base and an offset. */
  static final List<Call> WITH_BASE =
      ALL.stream().filter(call -> call.isAccess() && call.hasBase()).toList();

  public static final List<Call> ACCESSES = ALL.stream().filter(Call::isAccess).toList();

  static Call named(String name, int parameterCount) {
    return ALL.stream()
        .filter(call -> call.name.equals(name) && call.parameters.size() == parameterCount)
        .findFirst()
        .orElseThrow();
  }

  /** The plain read of what this call accesses. */
  Call plainRead() {
    return WITH_BASE.stream()
        .filter(call -> call.isPlain() && !call.writes() && call.kind() == kind())
        .findFirst()
        .orElseThrow();
  }

  private boolean isAccess() {
    return name.matches("(get|put|compareAndSwap).*");
  }

  public boolean hasBase() {
    return parameters.get(0) == Object.class;
  }

  /** How many values an access takes after its place. */
  public int operands() {
    return parameters.size() - (hasBase() ? 2 : 1);
  }

  public boolean writes() {
    return operands() > 0;
  }

  public boolean isAtomicUpdate() {
    return writes() && result != void.class;
  }

  public boolean isPlain() {
    return !isAtomicUpdate() && !name.endsWith("Volatile") && !name.startsWith("putOrdered");
  }

  /** The type of the value that an access reads or writes. */
  public Class<?> valueType() {
    return writes() ? parameters.get(parameters.size() - 1) : result;
  }

  Kind kind() {
    return Kind.of(valueType());
  }

  String descriptor() {
    return descriptorOf(parameters);
  }

  String descriptorOf(List<Class<?>> arguments) {
    return Type.getMethodDescriptor(
        Type.getType(result), arguments.stream().map(Type::getType).toArray(Type[]::new));
  }

  /** A method name that no other call has. */
  public String id() {
    return name + "_" + parameters.size();
  }

  @Override
  public String toString() {
    return name;
  }
}
