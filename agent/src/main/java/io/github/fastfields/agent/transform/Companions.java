package io.github.fastfields.agent.transform;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.security.ProtectionDomain;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Defines companion classes, in the loader and protection domain of the class that they serve. */
public final class Companions {
  private static final MethodType DEFINE =
      MethodType.methodType(
          Class.class, String.class, byte[].class, int.class, int.class, ProtectionDomain.class);

  /** The checksum of each companion, for when its class is transformed again. */
  private final PerLoader<Long> defined = new PerLoader<>();

  private @Nullable MethodHandle defineClass;

  /** Returns false if the loader has another class of that name. */
  public boolean define(
      @Nullable ClassLoader loader, String name, byte[] bytes, @Nullable ProtectionDomain domain)
      throws Throwable {
    Long earlier = defined.get(loader, name);
    if (earlier != null) {
      return earlier == checksumOf(bytes);
    }
    try {
      call(loader, name.replace('/', '.'), bytes, domain);
    } catch (LinkageError failed) {
      // Exactly this class means a duplicate: another thread is loading the same class.
      if (failed.getClass() == LinkageError.class) {
        return false;
      }
      throw failed;
    }
    defined.put(loader, name, checksumOf(bytes));
    return true;
  }

  public static long checksumOf(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }

  private Class<?> call(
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
