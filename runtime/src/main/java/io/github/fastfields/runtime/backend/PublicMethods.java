package io.github.fastfields.runtime.backend;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls the methods that a JDK may or may not have. */
final class PublicMethods {
  private PublicMethods() {}

  static Method find(Class<?> owner, String name, Object... arguments)
      throws NoSuchMethodException {
    Class<?>[] types = new Class<?>[arguments.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = arguments[i].getClass();
    }
    return owner.getMethod(
        name, MethodType.methodType(void.class, types).unwrap().parameterArray());
  }

  /** Throws what the method throws. One without a result gives its {@code Method}. */
  static Object invoke(Method method, @Nullable Object receiver, @Nullable Object... arguments) {
    try {
      return Objects.requireNonNullElse(method.invoke(receiver, arguments), method);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof RuntimeException thrown) {
        throw thrown;
      }
      throw e.getCause() instanceof Error error
          ? error
          : new LinkageError("cannot call " + method, e);
    }
  }
}
