package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The back end on {@code jdk.internal.misc}, which nothing else in the runtime names. {@code
 * sun.misc.Unsafe} forwards to it, and it is not going away. Its signatures drift between JDKs, so
 * each method is looked up when it is first needed.
 */
public final class InternalBackend implements Backend {
  public static final String PACKAGE = "jdk.internal.misc";
  public static final String UNSAFE = "jdk/internal/misc/Unsafe";

  private final Object unsafe;
  private final Map<String, Method> queries = new ConcurrentHashMap<>();

  InternalBackend() {
    try {
      unsafe = PublicMethods.invoke(unsafeClass().getMethod("getUnsafe"), null);
    } catch (NoSuchMethodException e) {
      throw lacking("getUnsafe");
    }
  }

  static boolean isExported() {
    return Object.class.getModule().isExported(PACKAGE, InternalBackend.class.getModule());
  }

  private static Class<?> unsafeClass() {
    return Objects.requireNonNull(Class.forName(Object.class.getModule(), PACKAGE + ".Unsafe"));
  }

  /** The internal method that one of {@code sun.misc.Unsafe} forwards to, or null if it is gone. */
  public static @Nullable Method counterpartOf(String name, String descriptor) {
    String renamed = name.replace("compareAndSwap", "compareAndSet").replace("Object", "Reference");
    if (renamed.startsWith("putOrdered")) {
      renamed = renamed.replace("Ordered", "") + "Release";
    }
    try {
      return unsafeClass()
          .getMethod(
              renamed, MethodType.fromMethodDescriptorString(descriptor, null).parameterArray());
    } catch (NoSuchMethodException gone) {
      return null;
    }
  }

  public static UnsupportedOperationException lacking(String name) {
    return new UnsupportedOperationException(
        "JDK "
            + Runtime.version()
            + " has no internal method for Unsafe."
            + name
            + ". Upgrade fastfields.");
  }

  @Override
  public long offsetOf(Field field) {
    return ask(
        Modifier.isStatic(field.getModifiers()) ? "staticFieldOffset" : "objectFieldOffset", field);
  }

  @Override
  public int arrayBaseOffset(ValueType element) {
    return (int) ask("arrayBaseOffset", element.javaType().arrayType());
  }

  @Override
  public int referenceSize() {
    return (int) ask("arrayIndexScale", Object[].class);
  }

  @Override
  public int addressSize() {
    return (int) ask("addressSize");
  }

  /** As a number, since some of these have grown from {@code int} to {@code long}. */
  private long ask(String name, Object... arguments) {
    try {
      return ((Number) callUnrefused(name, arguments)).longValue();
    } catch (NoSuchMethodException e) {
      throw lacking(name);
    }
  }

  @Override
  public Object callUnrefused(String name, Object... arguments) throws NoSuchMethodException {
    Method method = queries.get(name);
    if (method == null) {
      method = PublicMethods.find(unsafe.getClass(), name, arguments);
      queries.put(name, method);
    }
    return PublicMethods.invoke(method, unsafe, arguments);
  }

  @Override
  public @Nullable OriginalCall internalCall(Operation operation) {
    Method method = counterpartOf(operation.name(), operation.descriptor());
    return method != null
            && operation.descriptor().endsWith(")" + method.getReturnType().descriptorString())
        ? new OriginalCall(operation, unsafe, method.getName())
        : null;
  }

  @Override
  public @Nullable List<String> jvmArguments() {
    try {
      Method arguments = Class.forName(PACKAGE + ".VM").getMethod("getRuntimeArguments");
      return List.of((String[]) PublicMethods.invoke(arguments, null));
    } catch (ReflectiveOperationException gone) {
      return null;
    }
  }
}
