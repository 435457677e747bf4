package io.github.fastfields.agent.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/**
 * What the agent does to class loaders without running their code. Needs {@code java.lang} open.
 */
public final class ClassLoaders {
  private static final MethodType DEFINE =
      MethodType.methodType(
          Class.class, String.class, byte[].class, int.class, int.class, ProtectionDomain.class);

  private static @Nullable MethodHandle defineClass;

  private ClassLoaders() {}

  /** Whether asking this loader for a class runs no code of the application. */
  public static boolean isWhollyJdk(ClassLoader loader) {
    for (ClassLoader at = loader; at != null; at = at.getParent()) {
      if (at.getClass().getClassLoader() != null) {
        return false;
      }
    }
    return true;
  }

  /** The class that the JVM has already resolved through this loader, or null. */
  static @Nullable Class<?> findLoaded(ClassLoader loader, String name) {
    try {
      MethodType type = MethodType.methodType(Class.class, String.class);
      return (Class<?>)
          inside()
              .findVirtual(ClassLoader.class, "findLoadedClass", type)
              .invokeExact(loader, name);
    } catch (Error error) {
      throw error;
    } catch (Throwable e) {
      throw new LinkageError("fastfields cannot search a class loader on this JDK", e);
    }
  }

  public static Class<?> define(
      @Nullable ClassLoader loader, String name, byte[] bytes, @Nullable ProtectionDomain domain)
      throws Throwable {
    if (loader == null) {
      // The boot loader has no instance, and so no method but the one behind all others.
      MethodType type =
          DEFINE.insertParameterTypes(0, ClassLoader.class).appendParameterTypes(String.class);
      return (Class<?>)
          inside()
              .findStatic(ClassLoader.class, "defineClass1", type)
              .invokeWithArguments(null, name, bytes, 0, bytes.length, domain, null);
    }
    MethodHandle define = defineClass;
    if (define == null) {
      define = inside().findVirtual(ClassLoader.class, "defineClass", DEFINE);
      defineClass = define;
    }
    return (Class<?>) define.invokeExact(loader, name, bytes, 0, bytes.length, domain);
  }

  private static Lookup inside() throws IllegalAccessException {
    return MethodHandles.privateLookupIn(ClassLoader.class, MethodHandles.lookup());
  }
}
