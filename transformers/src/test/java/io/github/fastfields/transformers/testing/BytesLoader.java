package io.github.fastfields.transformers.testing;

import java.util.Map;

/** Defines the given classes itself, which verifies them, and leaves the rest to the class path. */
public class BytesLoader extends ClassLoader {
  private final Map<String, byte[]> classes;

  /** Takes class files by internal name. */
  public BytesLoader(Map<String, byte[]> classes) {
    this(BytesLoader.class.getClassLoader(), classes);
  }

  public BytesLoader(ClassLoader parent, Map<String, byte[]> classes) {
    super(parent);
    this.classes = classes;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    byte[] bytes = classes.get(name.replace('.', '/'));
    if (bytes == null) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
  }
}
