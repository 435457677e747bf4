package io.github.fastfields.it.subject;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.ProtectionDomain;
import java.util.function.Function;

/** Defines the classes that it has bytes for, and asks the class path only for others. */
public final class BytesLoader extends ClassLoader {
  /** Names the test classes as the origin, where the agent then finds their neighbours. */
  private static final ProtectionDomain DOMAIN = BytesLoader.class.getProtectionDomain();

  private final Function<String, byte[]> bytesByInternalName;

  public BytesLoader(Function<String, byte[]> bytesByInternalName) {
    super(BytesLoader.class.getClassLoader());
    this.bytesByInternalName = bytesByInternalName;
  }

  /** A copy of a class from the class path, alone in a new loader. */
  public static Class<?> copyOf(Class<?> type) {
    String own = type.getName().replace('.', '/');
    try {
      return new BytesLoader(name -> name.equals(own) ? onClassPath(name) : null)
          .loadClass(type.getName());
    } catch (ClassNotFoundException e) {
      throw new LinkageError("cannot copy " + type, e);
    }
  }

  public static byte[] onClassPath(String internalName) {
    try (InputStream in = BytesLoader.class.getResourceAsStream("/" + internalName + ".class")) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] bytes = bytesByInternalName.apply(name.replace('.', '/'));
    return bytes == null
        ? super.loadClass(name, resolve)
        : defineClass(name, bytes, 0, bytes.length, DOMAIN);
  }
}
