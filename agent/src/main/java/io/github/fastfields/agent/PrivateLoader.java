package io.github.fastfields.agent;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Loads the agent's own copy of its classes. Packages are opened to this loader's module alone. */
final class PrivateLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** Null when the classes are in a folder or the application's jar, as after install(). */
  private final @Nullable JarSnapshot jar;

  private final ProtectionDomain domain;

  PrivateLoader() throws IOException {
    super("fastfields", getPlatformClassLoader());
    File file = ownJar();
    this.jar = file == null ? null : JarSnapshot.of(file);
    // Linking runs on the application's threads, which may come under a security manager.
    Permissions all = new Permissions();
    all.add(new AllPermission());
    this.domain = new ProtectionDomain(null, all);
  }

  static @Nullable File ownJar() {
    CodeSource source = PrivateLoader.class.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    try {
      File file = location == null ? null : new File(location.toURI());
      return file != null && file.isFile() ? file : null;
    } catch (URISyntaxException | IllegalArgumentException notAFile) {
      return null;
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("java.") || name.startsWith("sun.") || name.startsWith("com.sun.")) {
      return super.loadClass(name, resolve);
    }
    // Asking the parents first would cost an exception for each class.
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try {
        byte[] bytes = read(name.replace('.', '/') + ".class");
        if (bytes == null) {
          return super.loadClass(name, resolve);
        }
        return defineClass(name, bytes, 0, bytes.length, domain);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    try {
      byte[] bytes = read(name);
      return bytes == null ? null : new ByteArrayInputStream(bytes);
    } catch (IOException unreadable) {
      return null;
    }
  }

  private byte @Nullable [] read(String name) throws IOException {
    if (jar != null) {
      return jar.read(name);
    }
    try (InputStream in = PrivateLoader.class.getResourceAsStream("/" + name)) {
      return in == null ? null : in.readAllBytes();
    }
  }
}
